"""The kinds of exercise, and the course that holds them."""
