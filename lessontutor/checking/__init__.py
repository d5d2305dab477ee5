"""From an answer to its verdict. `judge.py` is the whole way."""
