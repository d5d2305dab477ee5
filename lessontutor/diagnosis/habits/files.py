"""Slips in writing and reading files."""

import ast

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import (
    after,
    enclosed,
    is_written,
    loop_of,
    methods,
    with_option,
    within,
)
from lessontutor.source.code import Code, altered, names_in

WIPED_IN_LOOP = Cause(
    "file-wiped-in-loop",
    'Line {line} opens the file with `"w"` in every round of the loop on line {loop_line}, and '
    "each opening wipes out what was written before. Open it once, before the loop.",
)
WIPED_AGAIN = Cause(
    "file-wiped-again",
    'Line {line} opens the file with `"w"`, which wipes out what it held.',
)
NO_MODE = Cause(
    "file-not-writable",
    "Line {line} opens the file for reading only. To write, give `open` a mode as its second "
    "argument.",
)


def wrong_mode(code: Code, ours: Code) -> Suspects:
    for call in code.calls("open"):
        modes = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "mode")]
        if not modes:
            yield NO_MODE.at(code, call, {call: with_option(call, "mode", "'w'")})
        elif is_written(modes[0], "'r'"):
            yield NO_MODE.at(code, call, {modes[0]: "'w'"})
        elif is_written(modes[0], "'w'") and (loop := loop_of(code, call)) and call.args:
            wipe = f"open({ast.unparse(call.args[0])}, 'w').close()"
            appending = ast.unparse(loop).replace(
                ast.unparse(call), f"open({enclosed(call.args[0])}, 'a')"
            )
            for repair in ({modes[0]: "'a'"}, {loop: f"{wipe}\n{appending}"}):
                yield WIPED_IN_LOOP.at(code, call, repair, loop_line=loop)
        elif is_written(modes[0], "'w'"):
            yield WIPED_AGAIN.at(code, call, {modes[0]: "'a'"})


NO_NEWLINE = Cause(
    "no-newline",
    "Line {line} does not end its line. Unlike `print`, `write` adds no newline: that is `\\n`.",
)


def no_newline(code: Code, ours: Code) -> Suspects:
    for call, _ in methods(code, "write"):
        if len(call.args) == 1 and "\\n" not in ast.unparse(call):
            yield NO_NEWLINE.at(code, call, {call.args[0]: f"{enclosed(call.args[0])} + '\\n'"})


ALREADY_CLOSED = Cause(
    "file-already-closed",
    "Line {line} is outside the `with` on line {with_line}, so the file is closed by then. Indent "
    "all that uses the file.",
)
PRINTED = Cause(
    "printed-not-written",
    "Line {line} prints to the screen. For the file, use its method `write`.",
)
NAME_FOR_FILE = Cause(
    "name-for-file",
    "On line {line}, `{name}` is only the file's name. This call needs the open file, `{file}`.",
)


def around_with(code: Code, ours: Code) -> Suspects:
    for block in code.every(ast.With):
        opening, file = block.items[0].context_expr, block.items[0].optional_vars
        if not isinstance(file, ast.Name):
            continue
        later = after(code, block)
        users = [line for line in later if file.id in names_in(line) and not within(line, ast.With)]
        if users:
            moved = later[: later.index(users[-1]) + 1]
            repair = {block: altered(block, body=[*block.body, *moved])} | dict.fromkeys(
                moved, "pass"
            )
            yield ALREADY_CLOSED.at(code, users[0], repair, with_line=block)
        for call in (call for line in block.body for call in within(line, ast.Call)):
            if is_written(call.func, "print"):
                yield PRINTED.at(code, call, {call: with_option(call, "file", file.id)})
            for name in (each for each in call.args if ast.unparse(each) in names_in(opening)):
                yield NAME_FOR_FILE.at(code, call, {name: file.id}, name=name, file=file)


NEVER_OPENED = Cause(
    "name-for-file",
    "On line {line}, `{name}` is only the file's name. This call needs an open file, so begin with "
    "`with open(...)`.",
)


def never_opened(code: Code, ours: Code) -> Suspects:
    for call in code.calls("load", "reader") if not code.calls("open") else ():
        for name in call.args[:1]:
            yield NEVER_OPENED.at(code, call, {name: f"open({enclosed(name)})"}, name=name)


READ_FOR_LOAD = Cause(
    "json-as-text",
    "On line {line}, `read` gives the file as one string. `json.load` makes its values of it.",
    Trait.LATE,
)


def read_for_load(code: Code, ours: Code) -> Suspects:
    for call, file in methods(code, "read") if ours.calls("load") else ():
        yield READ_FOR_LOAD.at(code, call, {call: f"__import__('json').load({enclosed(file)})"})


SLIPS = (wrong_mode, no_newline, around_with, never_opened, read_for_load)
