"""Draw the variables of one moment: a box for each call, and each shared list once."""

from collections.abc import Iterator

from lessontutor.notebook.display import AMBER, BLUE, GREEN, GREY, prose, safe
from lessontutor.notebook.stepper.story import Moment, in_full, letter, places, variables_of
from lessontutor.running.protocol import Box, Picture, Shared, Written

MONO = "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere"
_SHARED_COLOURS = ("204,121,167", "86,180,233", "0,158,115", "213,94,0")
_CHANGED = f"background-color:rgba({AMBER},0.3);font-weight:bold"


def draw(stop: Moment, before: Picture, title: str) -> Iterator[str]:
    """Give the HTML in pieces, most of which come back in other steps."""
    picture = stop.picture
    yield '<div style="display:flex;align-items:stretch"><div style="flex:1 1 0%;min-width:0">'
    for index, box in enumerate(picture.boxes):
        if index == 3 and picture.left_out:
            yield f'<div style="margin:4px 10px">⋮ {picture.left_out} more calls are waiting</div>'
        if box.line or box.variables:
            yield from _box(stop, box, before, title)
    if stop.gone:
        yield (
            f'<div style="border:2px dashed rgba({GREY},0.6);border-radius:6px;padding:2px 10px">'
            f'<s style="{MONO}">{safe(stop.gone)}</s> {tag("has ended: its box is gone")}</div>'
        )
    yield "</div>"
    if picture.shared:
        yield '<div style="display:flex;flex-direction:column;flex:0 0 auto;max-width:42%">'
        for number, shared in picture.shared.items():
            yield from _card(picture, number, shared, before)
        yield "</div>"
    yield "</div>"


def as_text(picture: Picture) -> str:
    """Write the boxes on one line."""

    def written(value: Written) -> str:
        parts = (p if isinstance(p, str) else f"<{_name(picture, p)}>" for p in value)
        return "".join(parts).replace("\n", "")

    parts = []
    for box in picture.boxes:
        variables = ", ".join(f"{name} = {written(value)}" for name, value in box.variables.items())
        parts.append(f"{box.label}: {variables}" if box.label else variables)
    parts += [f"{written((n,))} is {written(shared.value)}" for n, shared in picture.shared.items()]
    return " | ".join(part.removesuffix(": ") for part in parts if part)


def tag(text: str) -> str:
    return f'<i style="font-family:sans-serif;font-size:85%;white-space:nowrap">{safe(text)}</i>'


def _box(stop: Moment, box: Box, before: Picture, title: str) -> Iterator[str]:
    picture = stop.picture
    is_active = box is picture.boxes[-1]
    notes = [] if box.variables else ["no variables"]
    if box.line and not is_active:
        notes.append("waiting")
    elif box.line and stop.mark == "next":
        notes.append("▶ running")
    colour = BLUE if is_active else GREY
    yield (
        f'<div data-box style="border:2px solid rgba({colour},{1 if is_active else 0.5});'
        'border-radius:6px;margin-bottom:5px">'
        '<div style="display:flex;justify-content:space-between;align-items:baseline;'
        f'padding:0 8px;background-color:rgba({colour},0.2)">'
    )
    yield f'<b style="{MONO}">{safe(box.label)}</b>' if box.label else f"<b>{title}</b>"
    yield f'<span style="margin-left:8px">{tag(", ".join(notes))}</span></div>'
    yield '<div style="display:flex;flex-wrap:wrap;padding-left:4px">'
    old = variables_of(before, box.number)
    for name, value in box.variables.items():
        if name in old:
            change = _change(picture, value, before, old[name])
        else:  # A waiting box gets a variable only because a function is about to read it.
            change = "new" if is_active and before.boxes else ""
        yield from _variable(picture, name, value, change)
    yield "</div>"
    if is_active and stop.returned:
        yield (
            f'<div style="padding:2px 8px;background-color:rgba({GREEN},0.25)">'
            f'<b>⬆ returns <span style="{MONO}">{safe(stop.returned)}</span></b></div>'
        )
    yield "</div>"


def _change(picture: Picture, value: Written, before: Picture, old: Written) -> str:
    was = in_full(before, old)
    are_both_shared = isinstance(old[0], int) and isinstance(value[0], int)
    if old == value or (was == in_full(picture, value) and not are_both_shared):
        return ""
    return f"was {was}" if len(was) <= 12 and not are_both_shared else "changed"


def _variable(picture: Picture, name: str, value: Written, change: str) -> Iterator[str]:
    shared = [piece for piece in value if isinstance(piece, int)]
    width = "width:100%" if shared else "margin-right:12px"
    yield f'<div style="display:flex;align-items:center;{width}">'
    paint = _CHANGED if change else ""
    yield f'<span style="{MONO};display:flex;padding:2px 4px;{paint}">'
    yield f'<span style="white-space:pre">{safe(name)} = </span><span>'
    yield from _value(picture, value)
    yield "</span></span>"
    if change:
        yield f'<span style="margin:0 4px">{tag(change)}</span>'
    # With several shared values an arrow could end at the wrong one, so their letters must do.
    if shared and len(picture.shared) == 1:
        colour = _colour(shared[0])
        yield (
            f'<span style="flex:1 0 1em;border-top:3px solid rgb({colour})"></span>'
            f'<span style="border-left:12px solid rgb({colour});border-top:7px solid transparent;'
            'border-bottom:7px solid transparent;margin-right:-10px"></span>'
        )
    yield "</div>"


def _value(picture: Picture, value: Written) -> Iterator[str]:
    for piece in value:
        if isinstance(piece, str):
            yield safe(piece)
        else:
            yield (
                f'<span style="border:2px solid rgb({_colour(piece)});border-radius:10px;'
                f"background-color:rgba({_colour(piece)},0.2);padding:0 5px;white-space:nowrap;"
                f'font-family:sans-serif;font-size:90%">{_name(picture, piece)}</span>'
            )


def _card(picture: Picture, number: int, shared: Shared, before: Picture) -> Iterator[str]:
    old, colour = before.shared.get(number), _colour(number)
    grows = int(len(picture.shared) == 1)  # To meet all the arrows.
    is_changed = bool(old and old.value != shared.value)
    yield (
        f'<div data-shared style="flex:{grows} 0 auto;margin:0 0 5px 8px;padding:2px 8px;'
        f'border:3px solid rgb({colour});border-radius:10px;background-color:rgba({colour},0.12)">'
    )
    yield f"<div><b>{_name(picture, number)}</b> {tag('changed' if is_changed else '')}</div>"
    yield f'<div style="{MONO};{_CHANGED if is_changed else ""}">'
    yield from _value(picture, shared.value)
    yield f'</div><div style="font-size:85%;max-width:13em">one {shared.kind} for '
    yield f"{prose(places(shared))}</div></div>"


def _name(picture: Picture, number: int) -> str:
    return f"{picture.shared[number].kind} {letter(number)}"


def _colour(number: int) -> str:
    return _SHARED_COLOURS[number % len(_SHARED_COLOURS)]
