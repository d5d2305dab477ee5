"""Read a saved notebook: its cells, and the verdicts shown below them."""

import json
import re
from dataclasses import dataclass
from typing import Any

METADATA_KEY = "chesslessons"
"""Our key in the metadata of notebooks, cells and outputs. It is stored, so it cannot change."""


@dataclass(frozen=True)
class Cell:
    id: str | None
    is_code: bool
    source: str
    exercise: str | None
    """The id of the exercise that is answered in this cell."""
    verdicts: tuple[tuple[str, bool], ...]
    """An exercise's id and whether it passed, for each attempt that was checked here."""
    judged: tuple[tuple[str, str], ...] = ()
    """An exercise's id and the whole text that its check judged, where that was stored."""
    shown: str = ""
    """The beginning of the plain text of each of its outputs."""

    @property
    def calls_for_a_cell(self) -> bool:
        """Whether it holds nothing but a call such as `starter("is-jump")`."""
        return bool(re.fullmatch(r"(starter|my_answer)\([^()\n]*\)", self.source.strip()))


def read_cells(content: bytes) -> list[Cell] | None:
    """The cells of a notebook, or None if this is no notebook or a damaged one."""
    try:
        return cells_of(json.loads(content))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    return [_cell(cell) for cell in notebook["cells"]]


def _cell(cell: dict[str, Any]) -> Cell:
    notes = [_note(output) for output in cell.get("outputs") or ()]
    return Cell(
        id=cell.get("id"),
        is_code=cell["cell_type"] == "code",
        source="".join(cell["source"]),
        exercise=_note(cell).get("exercise"),
        verdicts=tuple(
            (note["exercise"], note.get("passed") is True)
            for note in notes
            if note and note.get("attempted")
        ),
        judged=tuple(
            (note["exercise"], note["source"])
            for note in notes
            if isinstance(note.get("source"), str)
        ),
        shown="\n".join(map(_beginning, cell.get("outputs") or ())),
    )


def _beginning(output: dict[str, Any]) -> str:
    return "".join((output.get("data") or {}).get("text/plain") or "")[:200]


def _note(holder: dict[str, Any]) -> dict[str, Any]:
    """What the course wrote in the metadata of a cell or an output."""
    note = (holder.get("metadata") or {}).get(METADATA_KEY)
    return note if isinstance(note, dict) and isinstance(note.get("exercise"), str) else {}
