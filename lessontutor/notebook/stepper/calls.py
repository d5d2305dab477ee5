"""Say how a call has come about: by its name, through an object, or by Python's own doing."""

import ast

from lessontutor.notebook.stepper import changes
from lessontutor.running.protocol import Box, Picture, Shared, Step
from lessontutor.source.code import called

_NEEDS = {
    "__str__": "needs the object as text",
    "__repr__": "needs the object as text",
    "__eq__": "has to compare two values",
    "__lt__": "has to compare two values",
    "__len__": "needs the length of the object",
    "__iter__": "needs the items of the object",
    "__next__": "needs the next item",
}


def start(step: Step, earlier: Picture, on_the_line: list[ast.Call]) -> str:
    """Tell the start of a call. `on_the_line` are the calls written in the line that waits."""
    box, me = step.picture.boxes[-1], _self(step)
    by_name = [call for call in on_the_line if called(call) == step.function]
    sentences = []
    if made := new_object(step, earlier):
        sentences.append(f"Python makes a new object, {made}, for `__init__` to set up.")
    elif any(map(_is_through_super, by_name)):
        sentences.append(f"`super()` finds `{step.function}` in the class `{_owner(box)}`.")
    elif step.function in _NEEDS and not by_name:
        sentences.append(f"Python {_NEEDS[step.function]}, so it calls `{step.function}`.")

    if box.is_generator:
        sentences.append(f"An item is needed, so the generator `{box.label}` runs.")
    else:
        sentences.append(f"The call `{box.label}` starts, in a box of its own.")

    shared = changes.newly_shared(earlier, step.picture) if earlier.boxes else []
    if me and not me.name.startswith(f"{_owner(box)} "):
        sentences.append(f"`self` is {me.name}, whose class inherits from `{_owner(box)}`.")
    elif me:
        sentences.append(f"`self` is {me.name}.")
    elif shared:
        sentences.append(changes.one_and_the_same(shared[0]))
    return " ".join(sentences)


def going_on(box: Box) -> str:
    """Tell why a paused generator runs again."""
    if box.is_closed:
        return f"No more items are needed, so Python closes the generator `{box.label}`."
    return f"The generator `{box.label}` goes on from where it paused."


def new_object(step: Step, earlier: Picture) -> str:
    """Name the object that has just been made, if this step is the start of its `__init__`."""
    if step.function != "__init__":
        return ""
    first = next(iter(step.picture.boxes[-1].variables.values()), ())
    made = changes.object_in(step.picture, first)
    return made.name if made and first[0] not in earlier.shared else ""


def handed_to(on_the_line: list[ast.Call], function: str) -> str:
    """Name the function, such as `sorted`, that was given this one as its key."""
    if function in map(called, on_the_line):
        return ""
    for call in on_the_line:
        for given in (*call.args, *(keyword.value for keyword in call.keywords)):
            if _name_of(given) == function:
                return called(call)
    return ""


def _name_of(given: ast.expr) -> str:
    if isinstance(given, ast.Lambda):
        return "<lambda>"
    return given.id if isinstance(given, ast.Name) else ""


def _self(step: Step) -> Shared | None:
    box = step.picture.boxes[-1]
    if not _owner(box) or next(iter(box.variables), "") != "self":
        return None
    return changes.object_in(step.picture, box.variables["self"])


def _owner(box: Box) -> str:
    """Name the class of a method, from a label such as 'Piece.go(<Knight A>)'."""
    *classes, _ = box.label.partition("(")[0].split(".")
    return classes[-1] if classes else ""


def _is_through_super(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and called(call.func.value) == "super"
