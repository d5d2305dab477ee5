"""The address of `exercise`, which teachers' stored files may import."""
