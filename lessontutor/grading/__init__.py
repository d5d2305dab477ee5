"""Grade a whole class: read the hand-ins, judge each, write the results."""
