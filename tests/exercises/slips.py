"""Put one ordinary slip into the learner's part of a solution, and see which line is blamed.

The slips are made on the text, and owe nothing to the repairs that the diagnosis tries. Every
variable gets another name too, as it would from a learner.
"""

import ast
import re
from random import Random
from typing import NamedTuple

from chesslessons.exercises.course import COURSE
from lessontutor import Exercise, Kind
from lessontutor.checking.judge import judge_source
from lessontutor.diagnosis.nodes import variables

EXERCISES = [
    exercise
    for exercise in COURSE.exercises.values()
    if exercise.kind in Kind.ANY and not exercise.magic
]
_NUMBER = r"(?<![\w.\"'])\d+(?![\w.\"'])"
SLIPS = [
    (_NUMBER, lambda number: str(int(number[0]) + 1)),
    (_NUMBER, lambda number: str(int(number[0]) - 1)),
    (_NUMBER, r'"\g<0>"'),
    (r" [-+] 1\b", ""),
    (r" \+ ", " - "),
    (r" - ", " + "),
    (r" \* ", " + "),
    (r" // ", " / "),
    (r" % ", " // "),
    (r" \+= ", " = "),
    (r" ([<>])= ", r" \1 "),
    (r" ([<>]) ", r" \1= "),
    (r" < ", " > "),
    (r" == ", " != "),
    (r" == ", " = "),
    (r" != ", " == "),
    (r" and ", " or "),
    (r" or ", " and "),
    (r"\bnot ", ""),
    (r"\bTrue\b", "False"),
    (r"\bFalse\b", "True"),
    (r"\bstr\(", "chr("),
    (r"\bord\(", "int("),
    (r"\b(int|str|abs|len|set|sorted)\(", "("),
    (r"\bf(?=\")", ""),
    (r"(?<=[a-z])\(\)", ""),
    (r'"([a-z]+)"', r"\1"),
    (r'"([a-z ]+)[a-z]"', r'"\1"'),
    (r"\((\w+), (\w+)\)", r"(\2, \1)"),
    (r"(\w+)\.append\(.*\)$", r"\1 = \g<0>"),
    (r"\breturn (.+)$", r"print(\1)"),
    (r"\breturn (?=.)", ""),
    (r":$", ""),
]


class Slip(NamedTuple):
    exercise: Exercise
    line: int
    source: str


def slips_in(exercise):
    """List every slip that fits, in a seeded order."""
    given = exercise.starter.splitlines()
    lines = _renamed(exercise).splitlines()
    names = variables(ast.parse("\n".join(lines)))
    mix_ups = [(_where_read(name), other) for name in names for other in names]
    typos = [(_where_read(name), name[:-1]) for name in names if len(name) > 3]
    found = []
    for at, line in enumerate(lines):
        if line in given or line.lstrip().startswith(("#", "def ", "import ", "from ")):
            continue
        # Or the many ways to mix two variables up would crowd out all other slips.
        chance = Random(line)
        some = chance.sample(mix_ups, min(len(mix_ups), 3 * len(names))) + typos
        for pattern, slip in SLIPS + some:
            for match in re.finditer(pattern, line):
                new = slip(match) if callable(slip) else match.expand(slip)
                changed = line[: match.start()] + new + line[match.end() :]
                if changed != line:
                    source = "\n".join([*lines[:at], changed, *lines[at + 1 :]])
                    found.append(Slip(exercise, at + 1, source))
    Random(exercise.id).shuffle(found)
    return found


def _where_read(name):
    """Where a name is made, any will do: it is the other places that would then be wrong."""
    return rf"(?<![\w.\"'])(?<!for )(?<!as ){name}\b(?![\w, ]*( = | in .*:$))"


def _renamed(exercise):
    source = exercise.solution
    for name in variables(ast.parse(source)):
        if not re.search(rf"\b{name}\b", exercise.starter + exercise.answer_name):
            source = _with_name(source, name, f"my_{name}")
    return source


def _with_name(source, old, new):
    lines = source.splitlines()
    nodes = [n for n in ast.walk(ast.parse(source)) if old in (vars(n).get("id"), _parameter(n))]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        line, start = lines[node.lineno - 1], node.col_offset
        lines[node.lineno - 1] = line[:start] + new + line[start + len(old) :]
    return "\n".join(lines)


def _parameter(node):
    return node.arg if isinstance(node, ast.arg) else None


def blame(slip):
    """Say whether the line that a check points at is right or wrong, or whether it is silent."""
    verdict = judge_source(slip.exercise, slip.source)
    if verdict.passed or not verdict.attempted:
        return "harmless"
    if not verdict.excerpt:
        return "silent"
    return "right" if verdict.excerpt[0] == slip.line else "wrong"
