"""A first Python course on a chessboard. The names that its notebooks import are in __init__.pyi.

The helpers    board, knight, tours, games, drawing, widgets
The course     exercises
The tutor      is the package `lessontutor`; `authoring`, `cli` and `tutor` join the course to it
"""

import sys
from importlib import import_module

import lazy_loader

# Each name is loaded when it is first asked for, so the command line never waits for matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
    import_module(f"{__name__}.tutor")
