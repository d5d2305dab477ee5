"""Copy a notebook's functions and variables for the worker."""

import io
import marshal
import os
import sys
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from chesslessons.checking.values import cut


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # cloudpickle would drop the name of the cell, which tells whose lines are running.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        # A notebook has its own exit and open, which would drag the whole kernel along.
        if type(value).__module__ == "IPython.core.autocall":
            return getattr, (sys, "exit")
        if getattr(value, "__wrapped__", None) is io.open:
            return getattr, (sys.modules["builtins"], "open")
        return super().reducer_override(value)


def pickled(variables: dict[str, Any]) -> bytes:
    """Pack values by name. Raise ValueError if one cannot be copied."""
    # A function from the learner's own file travels whole, as the worker cannot import that file.
    homes = (getattr(value, "__module__", None) for value in variables.values())
    own = [module for home in homes if _is_here(module := sys.modules.get(home or ""))]
    own = list(dict.fromkeys(own))
    file = io.BytesIO()
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        _Pickler(file).dump(variables)
    except Exception as error:
        raise ValueError(
            "Your function uses something from the notebook that cannot be copied for checking "
            f"(`{cut(str(error), 80)}`). Let it use only its parameters and other functions."
        ) from error
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def _is_here(module: ModuleType | None) -> bool:
    return os.path.dirname(getattr(module, "__file__", None) or "") == os.getcwd()
