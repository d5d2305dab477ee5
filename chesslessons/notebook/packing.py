"""Copy a notebook's values for the worker."""

import functools
import io
import os
import sys
from types import ModuleType
from typing import Any

import cloudpickle

from chesslessons.checking.faults import WrongCall
from chesslessons.checking.values import cut
from chesslessons.notebook.tracebacks import exit_cell

_CACHED = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A notebook has its own exit and open, which would drag the whole kernel along.
        if value is exit_cell or type(value).__module__ == "IPython.core.autocall":
            return getattr, (sys, "exit")
        if getattr(value, "__wrapped__", None) is io.open:
            return getattr, (sys.modules["builtins"], "open")
        # A cached function is pickled as its name, which means nothing outside the notebook.
        if isinstance(value, _CACHED) and not is_library(value):
            return functools.cache, (value.__wrapped__,)
        return super().reducer_override(value)


def pickled(variables: dict[str, Any]) -> bytes:
    """Pack values by name. Raise WrongCall if one cannot be copied."""
    if not variables:
        return b""
    # What comes from the learner's own file travels whole, as the worker cannot import that file.
    own = {module for value in variables.values() if _is_here(module := _home(value))}
    file = io.BytesIO()
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        _Pickler(file).dump(variables)
    except Exception as error:
        raise WrongCall(
            "Your function uses something from the notebook that cannot be copied for checking "
            f"(`{cut(str(error), 80)}`). Let it use only its parameters and other functions."
        ) from error
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def is_library(function: object) -> bool:
    """Say whether a function is Python's or ours, and so not the learner's."""
    package = (getattr(function, "__module__", None) or "").partition(".")[0]
    return package == __name__.partition(".")[0] or package in sys.stdlib_module_names - {
        "__main__"
    }


def _home(value: object) -> ModuleType | None:
    is_module = isinstance(value, ModuleType)
    return sys.modules.get(getattr(value, "__name__" if is_module else "__module__", None) or "")


def _is_here(module: ModuleType | None) -> bool:
    return os.path.dirname(getattr(module, "__file__", None) or "") == os.getcwd()
