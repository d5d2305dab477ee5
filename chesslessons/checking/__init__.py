"""Run a learner's code, judge it, and explain what went wrong. Nothing here knows chess."""
