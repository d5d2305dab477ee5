"""How the card shows itself. Styles are inline, as an untrusted notebook drops any other."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple, SupportsIndex, overload

from chesslessons.board import COLUMNS, SIZE
from chesslessons.tours.key import ORDERS, TIPS, WORDS, Entry, needed
from chesslessons.tours.position import Position
from chesslessons.tours.systems import SYSTEMS, place_in_shape, system

MARKS = dict(zip(SYSTEMS, "◆◇■□", strict=True))
_GREY = "rgb(128,128,128)"
_FRAME = (
    "column-count:2;column-width:20em;column-gap:2em;line-height:1.3;"
    f"padding:0.6em 1em;border:2px solid {_GREY};border-radius:8px"
)
_SHADES = {"middle": 0.4, "outer": 0.16, "side": 0}


class Rule(NamedTuple):
    number: int
    allows: Callable[[Position, str], bool]
    name: str
    text: str

    def __repr__(self) -> str:
        return f"{self.number}. {self.name}: {self.text}"

    def quoted(self) -> str:
        """Give the rule as the coach says it."""
        return f"Rule {self.number} ({self.name}): {self.text}"


class Card(tuple[Rule, ...]):
    """Some rules, which show themselves with their key. A slice such as CARD[:5] is a card too."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> Rule: ...
    @overload
    def __getitem__(self, index: slice) -> "Card": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Rule | Card":
        if isinstance(index, slice):
            return Card(super().__getitem__(index))
        return super().__getitem__(index)

    def __repr__(self) -> str:
        key = needed((*WORDS, *ORDERS), self.numbers)
        return "\n".join(map(repr, (*self, *key)))

    @property
    def numbers(self) -> list[int]:
        return [rule.number for rule in self]

    def only(self, numbers: Iterable[int]) -> "Card":
        """Keep the rules with these numbers."""
        wanted = set(numbers)
        return Card(rule for rule in self if rule.number in wanted)

    def words_html(self) -> str:
        """Write the rules, and as much of the key as they need."""
        key = _entries("Key", needed(WORDS, self.numbers))
        order = _entries("The order of the systems", needed(ORDERS, self.numbers))
        return "".join(map(_rule, self)) + key + order

    def _repr_html_(self) -> str:
        board = _map(places=max(self.numbers, default=0) >= 5)
        return f'<div style="{_FRAME}">{_heading("The card")}{self.words_html()}{board}</div>'


def _heading(words: str) -> str:
    style = f"margin-bottom:0.3em;border-bottom:1px solid {_GREY};break-after:avoid"
    return f'<div style="{style}"><b>{words}</b></div>'


def _line(name: str, html: str) -> str:
    style = "margin-bottom:0.3em;padding-left:1.2em;text-indent:-1.2em;break-inside:avoid"
    return f'<div style="{style}"><b>{escape(name)}.</b> {html}</div>'


def _rule(rule: Rule) -> str:
    tip = f" <em>{escape(TIPS[rule.number])}</em>" if rule.number in TIPS else ""
    return _line(f"{rule.number}. {rule.name}", escape(rule.text) + tip)


def _entries(heading: str, entries: list[Entry]) -> str:
    if not entries:
        return ""
    return _heading(heading) + "".join(_line(entry.name, escape(entry.text)) for entry in entries)


def _map(places: bool) -> str:
    """Draw the systems as text, which every page can show. `places` adds the shading."""
    rows = []
    for row in range(SIZE, 0, -1):
        rows.append(_box(str(row)) + "".join(_square(f"{c}{row}", places) for c in COLUMNS))
    rows.append("".join(map(_box, " " + COLUMNS)))
    board = "".join(f'<div style="display:flex">{row}</div>' for row in rows)
    legend = [f"{mark} {name}" for name, mark in MARKS.items()]
    if places:
        legend += [f"{_box('', _shade(place))} {place} squares" for place in ("middle", "outer")]
    return (
        '<div style="display:inline-flex;flex-wrap:wrap;align-items:center;gap:0 1em">'
        f'<div role="img" aria-label="A map of the four systems.">{board}</div>'
        f"<div>{'<br>'.join(legend)}</div></div>"
    )


def _square(square: str, places: bool) -> str:
    style = _shade(place_in_shape(square)) if places else ""
    quadrant_edges = {"left": "ae", "right": "h", "bottom": "15", "top": "8"}
    for edge, lines in quadrant_edges.items():
        if set(square) & set(lines):
            style += f"border-{edge}:1px solid {_GREY};"
    return _box(MARKS[system(square)], style)


def _shade(place: str) -> str:
    return f"background-color:rgba(128,128,128,{_SHADES[place]});"


def _box(text: str, style: str = "") -> str:
    size = "display:inline-block;box-sizing:border-box;width:1.3em;height:1.3em"
    return f'<span style="{size};text-align:center;vertical-align:top;{style}">{text}</span>'
