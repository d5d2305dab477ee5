"""What happens on the clickable board, as plain Python: clicks go in, scenes and notes come out."""
