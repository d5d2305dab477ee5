"""Step through a run, line by line.

`magic` records a cell and `replay` the run of a check. `story` puts the steps in words, with
`calls` and `changes`. `boxes` draws the variables, and `view` makes one output of it all.
"""
