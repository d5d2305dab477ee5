"""Code as text and as a tree: its cells, its names, and changes to it. Nothing is run here."""
