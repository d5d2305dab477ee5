"""The exercises: a module for each lesson, and one for each program that is handed in."""
