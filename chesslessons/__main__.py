"""Lets `python -m chesslessons` stand in for the `chesslessons` command."""

import os
import sys

# Python has put the current folder first, where a learner's random.py would hide the real one.
if sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))

from chesslessons.cli import main

sys.exit(main())
