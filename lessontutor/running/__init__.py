"""Run code and tell what it did. `runner.run` does that here, and `hosts` in another Python."""
