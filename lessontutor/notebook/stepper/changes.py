"""Say what is different from one picture to the next."""

from collections.abc import Mapping

from lessontutor.running.protocol import BEING_SORTED, Picture, Shared, Written
from lessontutor.words import in_a_row

LONGEST_VALUE = 40


def between(before: Picture, now: Picture) -> list[str]:
    """Give a sentence for each change."""
    return [
        *_of_shared_lists(before, now),
        *_of_variables(before, now),
        *of_attributes(before, now),
        *(one_and_the_same(each) for each in newly_shared(before, now) if each.kind == "object"),
    ]


def of_attributes(before: Picture, now: Picture) -> list[str]:
    """Say which attributes of an object or a class have been set."""
    owners = [
        (shared.name, before.shared[number].attributes, shared.attributes)
        for number, shared in now.shared.items()
        if number in before.shared
    ]
    owners += [
        (f"the class `{name}`", before.classes[name], attributes)
        for name, attributes in now.classes.items()
        if name in before.classes
    ]
    return [
        f"The attribute `{name}` of {owner} {news}."
        for owner, old, new in owners
        for name, news in _news(before, old, now, new).items()
    ]


def newly_shared(before: Picture, now: Picture) -> list[Shared]:
    """List the values that are in several places, and in more than they were."""
    return [
        shared
        for number, shared in now.shared.items()
        if _count(shared) > (_count(before.shared[number]) if number in before.shared else 1)
    ]


def one_and_the_same(shared: Shared) -> str:
    verb = "are" if len(shared.places) > 1 else "is"
    return f"{places(shared)} {verb} one and the same {shared.kind}."


def is_changed(before: Picture, old: Written, now: Picture, new: Written) -> bool:
    """Say whether a place holds something else. To become shared, or to cease to, is no change."""
    if old == new or BEING_SORTED in in_full(now, new):
        return False
    are_both_shared = isinstance(old[0], int) and isinstance(new[0], int)
    return are_both_shared or in_full(before, old) != in_full(now, new)


def in_full(picture: Picture, value: Written, depth: int = 3) -> str:
    """Write a value with its shared lists filled in, and its objects by their names."""
    text = ""
    for piece in value:
        if isinstance(piece, str):
            text += piece.replace("\n", "")
        elif picture.shared[piece].kind == "object":
            text += f"<{picture.shared[piece].name}>"
        elif depth:
            text += in_full(picture, picture.shared[piece].value, depth - 1)
        else:
            text += "…"
    return text


def object_in(picture: Picture, value: Written) -> Shared | None:
    """Give the object that a value is, if it is one."""
    match value:
        case (int(number),) if picture.shared[number].kind == "object":
            return picture.shared[number]
    return None


def places(shared: Shared) -> str:
    """List where a shared value is: '`a`, `b` and `path` in 3 boxes'."""
    names = [
        f"`{name}` in {n} boxes" if n > 1 else f"`{name}`" for name, n in shared.places.items()
    ]
    if len(names) > 4:
        names = [*names[:3], f"{len(names) - 3} more"]
    return in_a_row(names)


def variables_of(picture: Picture, number: int) -> dict[str, Written]:
    return next((box.variables for box in picture.boxes if box.number == number), {})


def _count(shared: Shared) -> int:
    return sum(shared.places.values())


def _of_shared_lists(before: Picture, now: Picture) -> list[str]:
    """Say which shared lists, dictionaries and sets have got another name, or have changed."""
    news, fresh = [], newly_shared(before, now)
    for number, shared in now.shared.items():
        if shared.kind == "object":
            continue
        name, items = shared.name[0].upper() + shared.name[1:], in_full(now, shared.value)
        if shared in fresh:
            news.append(one_and_the_same(shared))
        elif BEING_SORTED in items:
            continue
        elif before.shared[number].value == (BEING_SORTED,):
            news.append(f"{name} is now sorted, under all its names.")
        elif items != in_full(before, before.shared[number].value):
            news.append(f"{name} has changed, under all its names.")
    return news


def _of_variables(before: Picture, now: Picture) -> list[str]:
    box = now.boxes[-1]
    changed = _news(before, variables_of(before, box.number), now, box.variables)
    return [f"`{name}` {news}." for name, news in changed.items()]


def _news(
    before: Picture, old: Mapping[str, Written], now: Picture, new: Mapping[str, Written]
) -> dict[str, str]:
    """Give the rest of a sentence for each name with another value, unless it is a shared list."""
    news = {}
    for name, value in new.items():
        if any(isinstance(piece, int) and not object_in(now, (piece,)) for piece in value):
            continue
        if name in old and not is_changed(before, old[name], now, value):
            continue
        text = in_full(now, value)
        if found := object_in(now, value):
            news[name] = f"is now {found.name}"
        elif len(text) <= LONGEST_VALUE:
            news[name] = f"is now `{text}`"
        elif old.get(name) == (BEING_SORTED,):
            news[name] = "is now sorted"
        else:
            news[name] = "has changed" if name in old else "has got its value"
    return news
