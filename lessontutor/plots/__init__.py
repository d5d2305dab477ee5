"""What a matplotlib figure shows: read it, put it in words, and compare it with another."""
