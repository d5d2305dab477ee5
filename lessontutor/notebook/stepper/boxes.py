"""Draw the variables of one moment: a box for each call, and each object or shared list once."""

from collections.abc import Iterator, Mapping

from lessontutor.notebook.display import AMBER, BLUE, GREEN, GREY, prose, safe
from lessontutor.notebook.stepper.changes import in_full, is_changed, places, variables_of
from lessontutor.notebook.stepper.story import Moment
from lessontutor.running.protocol import Box, Picture, Shared, Written

MOST_BESIDE = 3
"""Any more cards than these go under the boxes, where they can stand side by side."""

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
        yield from _gone(stop.gone, stop.is_paused)
    yield "</div>"
    if len(picture.shared) > MOST_BESIDE:
        yield '</div><div style="display:flex;flex-wrap:wrap;align-items:flex-start">'
        yield from _cards(picture, before)
    elif picture.shared:
        yield '<div style="display:flex;flex-direction:column;flex:0 0 auto;max-width:42%">'
        yield from _cards(picture, before)
        yield "</div>"
    yield "</div>"
    for name, attributes in picture.classes.items():
        yield from _class(picture, name, attributes, before)


def as_text(picture: Picture) -> str:
    """Write the boxes on one line."""

    def written(value: Written) -> str:
        parts = (p if isinstance(p, str) else f"<{picture.shared[p].name}>" for p in value)
        return "".join(parts).replace("\n", "")

    def listed(variables: Mapping[str, Written]) -> str:
        return ", ".join(f"{name} = {written(value)}" for name, value in variables.items())

    parts = []
    for box in picture.boxes:
        parts.append(
            f"{box.label}: {listed(box.variables)}" if box.label else listed(box.variables)
        )
    for shared in picture.shared.values():
        if shared.value:
            parts.append(f"<{shared.name}> is {written(shared.value)}")
        if shared.attributes:
            parts.append(f"<{shared.name}> has {listed(shared.attributes)}")
    parts += [f"class {name} has {listed(held)}" for name, held in picture.classes.items()]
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
    label = safe(box.label).replace("(&lt;", "(<wbr>&lt;")
    yield f'<b style="{MONO}">{label}</b>' if label else f"<b>{title}</b>"
    yield f'<span style="margin-left:8px">{tag(", ".join(notes))}</span></div>'
    yield '<div style="display:flex;flex-wrap:wrap;padding-left:4px">'
    old = variables_of(before, box.number)
    for name, value in box.variables.items():
        if name in old:
            change = _change(picture, value, before, old[name])
        elif stop.goes_on or name in box.outer:
            change = ""
        else:  # A waiting box gets a variable only because a function is about to read it.
            change = "new" if is_active and before.boxes else ""
        note = "(from an outer function)" if name in box.outer else ""
        yield from _variable(picture, name, value, change, note)
    yield "</div>"
    if is_active and stop.returned and stop.mark != "ends":
        yield (
            f'<div style="padding:2px 8px;background-color:rgba({GREEN},0.25)">'
            f'<b>⬆ {stop.mark} <span style="{MONO}">{safe(stop.returned)}</span></b></div>'
        )
    yield "</div>"


def _gone(box: Box, is_paused: bool) -> Iterator[str]:
    yield f'<div style="border:2px dashed rgba({GREY},0.6);border-radius:6px;padding:2px 10px;'
    yield 'margin-bottom:5px">'
    if is_paused:
        yield f'<span style="{MONO}">{safe(box.label)}</span> {tag("is paused: its box is kept")}'
    else:
        yield f'<s style="{MONO}">{safe(box.label)}</s> {tag("has ended: its box is gone")}'
    yield "</div>"


def _change(picture: Picture, value: Written, before: Picture, old: Written) -> str:
    if not is_changed(before, old, picture, value):
        return ""
    was = in_full(before, old)
    are_both_shared = isinstance(old[0], int) and isinstance(value[0], int)
    return f"was {was}" if len(was) <= 12 and not are_both_shared else "changed"


def _variable(picture: Picture, name: str, value: Written, change: str, note: str) -> Iterator[str]:
    shared = [piece for piece in value if isinstance(piece, int)]
    width = "width:100%" if shared else "margin-right:12px"
    yield f'<div style="display:flex;align-items:center;{width}">'
    yield from _named(picture, name, value, change, "nowrap")
    if note:
        yield f'<span style="margin:0 4px">{tag(note)}</span>'
    # With several shared values an arrow could end at the wrong one, so their letters must do.
    if shared and len(picture.shared) == 1:
        colour = _colour(shared[0])
        yield (
            f'<span style="flex:1 0 1em;border-top:3px solid rgb({colour})"></span>'
            f'<span style="border-left:12px solid rgb({colour});border-top:7px solid transparent;'
            'border-bottom:7px solid transparent;margin-right:-10px"></span>'
        )
    yield "</div>"


def _attributes(
    picture: Picture,
    attributes: Mapping[str, Written],
    before: Picture,
    old: Mapping[str, Written],
) -> Iterator[str]:
    for name, value in attributes.items():
        change = _change(picture, value, before, old[name]) if name in old else "new"
        yield '<div style="display:flex;flex-wrap:wrap;align-items:center">'
        yield from _named(picture, name, value, change, "wrap")  # A card may be narrow.
        yield "</div>"


def _named(picture: Picture, name: str, value: Written, change: str, wrap: str) -> Iterator[str]:
    paint = _CHANGED if change else ""
    yield f'<span style="{MONO};display:flex;flex-wrap:{wrap};padding:2px 4px;{paint}">'
    yield f'<span style="white-space:pre">{safe(name)} = </span><span>'
    yield from _value(picture, value)
    yield "</span></span>"
    if change:
        yield f'<span style="margin:0 4px">{tag(change)}</span>'


def _value(picture: Picture, value: Written) -> Iterator[str]:
    for piece in value:
        if isinstance(piece, str):
            yield safe(piece)
        else:
            yield (
                f'<span style="border:2px solid rgb({_colour(piece)});border-radius:10px;'
                f"background-color:rgba({_colour(piece)},0.2);padding:0 5px;white-space:nowrap;"
                f'font-family:sans-serif;font-size:90%">{safe(picture.shared[piece].name)}</span>'
            )


def _cards(picture: Picture, before: Picture) -> Iterator[str]:
    for number, shared in picture.shared.items():
        yield from _card(picture, number, shared, before)


def _card(picture: Picture, number: int, shared: Shared, before: Picture) -> Iterator[str]:
    old, colour = before.shared.get(number), _colour(number)
    grows = int(len(picture.shared) == 1)  # To meet all the arrows.
    has_changed = bool(old and is_changed(before, old.value, picture, shared.value))
    yield (
        f'<div data-shared style="flex:{grows} 1 auto;margin:0 0 5px 8px;padding:2px 8px;'
        f'border:3px solid rgb({colour});border-radius:10px;background-color:rgba({colour},0.12)">'
    )
    yield f"<div><b>{safe(shared.name)}</b> {tag('changed' if has_changed else '')}</div>"
    if shared.value:
        yield f'<div style="{MONO};{_CHANGED if has_changed else ""}">'
        yield from _value(picture, shared.value)
        yield "</div>"
    elif not shared.attributes:
        yield f"<div>{tag('no attributes')}</div>"
    yield from _attributes(picture, shared.attributes, before, (old or shared).attributes)
    if sum(shared.places.values()) > 1:
        yield f'<div style="font-size:85%;max-width:13em">one {shared.kind} for '
        yield f"{prose(places(shared))}</div>"
    yield "</div>"


def _class(
    picture: Picture, name: str, attributes: Mapping[str, Written], before: Picture
) -> Iterator[str]:
    yield (
        f'<div data-class style="border:2px solid rgba({GREY},0.5);padding:2px 8px;'
        f'margin-bottom:5px"><b>class {safe(name)}</b> {tag("attributes of the class itself")}'
    )
    yield from _attributes(picture, attributes, before, before.classes.get(name, attributes))
    yield "</div>"


def _colour(number: int) -> str:
    return _SHARED_COLOURS[number % len(_SHARED_COLOURS)]
