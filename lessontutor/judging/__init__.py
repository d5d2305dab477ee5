"""Compare what some code did with what the solution does."""
