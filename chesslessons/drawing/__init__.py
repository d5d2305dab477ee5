"""Figures, painted by matplotlib. It is imported only when a picture is first painted."""
