"""Tools for the author of a file of exercises: review it, and make the students' copy."""
