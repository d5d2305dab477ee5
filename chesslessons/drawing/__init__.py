"""Figures, painted by matplotlib. It is imported only where a picture is first painted."""
