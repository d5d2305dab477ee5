"""An IPython extension that every lesson's kernel loads, before any cell has run."""

import sys
from typing import Any


def load_ipython_extension(shell: Any) -> None:
    # The work folder comes last, so a learner's chess.py or random.py never hides a library.
    sys.path[:] = [*(place for place in sys.path if place), ""]
