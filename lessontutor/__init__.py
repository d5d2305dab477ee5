"""A tutor for a course in notebooks: it checks, explains, keeps the work, and grades it.

It knows no subject, and is handed a `Course`. Its public face is in __init__.pyi, and
docs/developing.md is the way into the rest.
"""

import lazy_loader

# Each name is loaded when it is first asked for, so a terminal never waits for IPython.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
