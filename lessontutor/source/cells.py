"""The text of a notebook's cell: its magics, its line of `check`, and the plain Python in it."""

import ast
import re
import textwrap
from functools import lru_cache

from lessontutor.source.code import called, parse

ANSWER_CELL = "answer-"
"""The id of an exercise's cell is this and the exercise's own."""

# With no answer in it, the line is ours even if it was indented by accident.
CHECK_LINE = re.compile(
    r"""^(?:[ \t]+(?![^,\n]*,))?check\( *["'](?P<id>[^"'\n]+)["'] *"""
    r"""(, *(?P<answer>\w+|["'][^"'\n]+["']) *)?\) *(#.*)?$""",
    re.M,
)
_PROGRAM_LINE = re.compile(
    r"(?:\s*%%steps\b.*\n)?\s*%%(?:program|writefile|file)\b"
    r"(?P<adds> +(?:-a|--append)\b)?(?P<file>[^#\n]*).*\n?"
)
_CELL_MAGIC = re.compile(r"\A(?:(\s*)%%steps\b.*(?=\s*%%))?(\s*)%%.*")
# A learner who moves lines may move this one too, so it counts anywhere in its cell.
MAGIC_LINE = re.compile(r"^[ \t]*%%(?:order|trace)\b.*", re.M)
COMMAND_LINE = re.compile(r"""(check|hint|solution|step_through|starter|my_answer)\(["'][^|]*$""")
_COURSE_CALL = re.compile(
    r"^(?P<name>hint|solution|step_through|starter|my_answer|run_program|hand_in)"
    r"""\( *["'].*\) *(#.*)?$""",
    re.M,
)
_TIMED = re.compile(r"%(?:timeit|time|prun) +(?:-[nr] *\d+ +|-[a-z] +)*")
_NOT_PYTHON = re.compile(r"\s*[%!?]|.*\?\s*$|\s*\w+ *= *%[a-z]")
_NOT_RUN = re.compile(r"\s*%%(?!(time|capture|prun|steps|order|trace)\b)")


def exercise_named_by(cell_id: object) -> str | None:
    """Give the exercise whose own cell has this id: 'answer-is-jump' gives 'is-jump'."""
    if isinstance(cell_id, str) and cell_id.startswith(ANSWER_CELL):
        return cell_id.removeprefix(ANSWER_CELL)
    return None


def program_file(cell: str) -> str | None:
    """Name the file that a `%%program` cell saves, or give None for any other cell."""
    magic = _PROGRAM_LINE.match(cell)
    return magic["file"].strip().strip("\"'").removeprefix("./") if magic else None


def adds_to_file(cell: str) -> bool:
    """Say whether a cell goes on with a file, as `%%writefile -a` does."""
    return bool((magic := _PROGRAM_LINE.match(cell)) and magic["adds"])


def checked_in(cell: str) -> list[str]:
    """List the ids of the exercises that a cell has a line of `check` for."""
    return [line["id"] for line in CHECK_LINE.finditer(cell) if _is_ours(line, cell)]


def checks_in(cell: str, exercise_id: str) -> list[tuple[int, str]]:
    """List a cell's checks of one exercise: the line of each, and the answer that it is given."""
    found = [
        (cell.count("\n", 0, line.start()) + 1, line["answer"] or "")
        for line in CHECK_LINE.finditer(cell)
        if line["id"] == exercise_id and _is_ours(line, cell)
    ]
    if exercise_id not in cell:
        return found
    for statement in statements_in(cell):
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and called(node) == "check":
                given = [*node.args, *(keyword.value for keyword in node.keywords)]
                if given and getattr(given[0], "value", "") == exercise_id:
                    answer = ast.unparse(given[1]) if len(given) > 1 else ""
                    found.append((statement.lineno, answer))
    return found


def code_in(cell: str) -> str:
    """Give a cell's code, without its line of `%%` and its line of `check`."""
    if program_file(cell) is not None:
        cell = without_course_calls(cell)
    magic = _PROGRAM_LINE.match(cell) or re.match(r"%%(order|trace)\b.*\n", cell)
    return _without_checks(cell[magic.end() :] if magic else cell).rstrip() + "\n"


def course_calls(cell: str) -> list[str]:
    """List the lines such as `hint("id")`. In a program's cell they are no part of the program."""
    return [line[0] for line in _COURSE_CALL.finditer(cell) if not _defines(cell, line["name"])]


def without_course_calls(cell: str) -> str:
    calls = course_calls(cell)
    return "\n".join("" if line in calls else line for line in cell.split("\n"))


@lru_cache(maxsize=512)
def as_python(cell: str) -> str:
    """Give the plain Python of a cell, with every line still under its own number."""
    text = _CELL_MAGIC.sub(r"\1\2", cell)
    if program_file(cell) is not None:
        # A file has no magics, so one that is left in it is an error.
        return without_course_calls(_without_checks(text))
    if text.lstrip().startswith(">>> "):  # IPython takes code that was pasted with its prompts.
        text = re.sub(r"(?m)^(>>>|\.\.\.)( |$)", "", text)
    # IPython takes a margin away only if every line has it, the line of `check` too.
    text = _without_checks(textwrap.dedent(text))
    if textwrap.dedent(text) != text:
        text += "\n#"  # In place of that line, so that the margin stays when this is read again.
    lines = text.split("\n")
    # Only a line that Python refuses is a magic: inside brackets, a % is a remainder.
    while number := _refused_line(lines):
        line = lines[number - 1]
        if _TIMED.search(line):
            lines[number - 1] = _TIMED.sub("", line)
        elif _NOT_PYTHON.match(line) and "%%" not in line:
            lines[number - 1] = line[: len(line) - len(line.lstrip())] + "pass"
        else:
            break
    return "\n".join(lines)


def statements_in(cell: str) -> list[ast.stmt]:
    """List what running a cell does. A program's cell does nothing, and nor does a broken one."""
    try:
        is_run = program_file(cell) is None and not _NOT_RUN.match(cell)
        return parse(as_python(cell)).body if is_run else []
    except SyntaxError:
        return []


def only_calls(cell: str) -> bool:
    """Say whether a cell only shows or calls things, and so holds no answer.

    A program's cell may hold one, and so may a broken one, although neither has statements.
    """
    statements = statements_in(cell)
    return bool(statements) and all(isinstance(node, ast.Expr) for node in statements)


def _without_checks(cell: str) -> str:
    text = CHECK_LINE.sub(lambda line: "" if _is_ours(line, cell) else line[0], cell)
    return MAGIC_LINE.sub("", text)


def _is_ours(line: re.Match[str], cell: str) -> bool:
    """A learner may have a `check` of their own, but will not call it on an id like is-jump."""
    return "-" in line["id"] or not _defines(cell, "check")


def _defines(cell: str, function: str) -> bool:
    return bool(re.search(rf"^def {function}\b", cell, re.M))


def _refused_line(lines: list[str]) -> int:
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 0, len(lines))
    return 0
