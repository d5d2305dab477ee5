"""Look into a learner's objects and classes, and run none of their code.

`isinstance`, `getattr`, `vars` and `len` all ask the object, and its class may have an answer of
its own. So everything here asks Python's built-in types instead.
"""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any


def is_a(value: object, *kinds: type) -> bool:
    return issubclass(type(value), kinds)


def class_name(cls: type) -> str:
    return str(type.__getattribute__(cls, "__name__"))


def is_own_class(value: Any) -> bool:
    """Say whether this is a class from the learner's cells, or from a module beside them."""
    if not is_a(value, type):
        return False
    module = _members(value).get("__module__", "")
    if module == "__main__":
        return True
    file = getattr(sys.modules.get(module), "__file__", None)
    return isinstance(file, str) and os.path.dirname(file) in ("", os.getcwd())


def is_own_object(value: object) -> bool:
    """Say whether this is an object of a learner's class. An enum's member is only a constant."""
    return is_own_class(type(value)) and not is_a(value, type, Enum)


def own_classes(cls: type) -> list[type]:
    """List a class and those that it inherits from, as far as they are the learner's."""
    return [each for each in _family(cls) if is_own_class(each) and not issubclass(each, Enum)]


def attributes(value: Any) -> dict[str, Any]:
    """Give what an object holds itself. A property is code, and so is left out."""
    found: dict[Any, Any] = {}
    for cls in reversed(_family(type(value))):
        members = _members(cls)
        if type(members.get("__dict__")) is GetSetDescriptorType:
            found.update(dict.items(members["__dict__"].__get__(value)))
        if is_a(value, tuple) and type(members.get("_fields")) is tuple:
            found.update(zip(members["_fields"], tuple.__iter__(value), strict=False))
        if "__slots__" in members:
            found.update(_slots(members, value))
    return {name: held for name, held in found.items() if type(name) is str}


def class_attributes(cls: type) -> dict[str, Any]:
    """Give the variables of a class, without its methods and what Python keeps there."""
    return {
        name: held
        for name, held in _members(cls).items()
        if not (name.startswith("__") or name in _KEPT_BY_PYTHON or _is_like_a_method(held))
    }


_KEPT_BY_PYTHON = ("_abc_impl", "_fields", "_field_defaults", "_is_protocol")


def _slots(members: Mapping[str, Any], value: object) -> dict[str, Any]:
    filled = {}
    for name, member in members.items():
        if type(member) is MemberDescriptorType:
            with suppress(AttributeError):
                filled[name] = member.__get__(value)
    return filled


def _is_like_a_method(member: object) -> bool:
    return any("__get__" in _members(cls) for cls in _family(type(member)))


def _family(cls: type) -> tuple[type, ...]:
    family: tuple[type, ...] = type.__getattribute__(cls, "__mro__")
    return family


def _members(cls: type) -> Mapping[str, Any]:
    members: Mapping[str, Any] = type.__getattribute__(cls, "__dict__")
    return members
