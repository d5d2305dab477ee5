"""Read the programs in attempts/, which are model-written and model-labelled.

`=== LABEL | PATTERN` starts a program. The label is `right`, `unknown`, or the id of its mistake;
the message must match the pattern, and point to the line that ends in `#!`.
`@@ NAME` starts a shared piece, and `@NAME TEXT` puts it in, with TEXT in place of its `$`.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent


@dataclass(frozen=True)
class Program:
    exercise: str
    label: str
    pattern: str
    source: str

    @property
    def line(self):
        marked = (n for n, text in enumerate(self.source.split("\n"), 1) if text.endswith("#!"))
        return next(marked, None)


def programs():
    for path in sorted(Path(__file__).with_name("attempts").glob("*.txt")):
        pieces = {}
        parts = re.split(r"^(@@|===) (.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for mark, head, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            source = _filled(body.rstrip("\n"), pieces)
            if mark == "@@":
                pieces[head] = source
            else:
                label, _, pattern = head.partition(" | ")
                yield Program(path.stem, label, pattern, source + "\n")


def _filled(text, pieces):
    def piece(match):
        margin, name, argument = match.groups()
        if name not in pieces:
            return match[0]
        return indent(pieces[name].replace("$", argument or "$"), margin)

    return re.sub(r"^( *)@(\w+) ?(.*)$", piece, text, flags=re.M)
