"""No lesson uses a piece of Python, or a word, that the lessons which it needs have not taught."""

import ast
import builtins
import re
from contextlib import suppress

import pytest

from chesslessons.exercises.course import COURSE
from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, lesson_of, needs, number, prose, read

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# Syntax goes by its name in `ast`, built-in functions by their own, and methods by ".name".
INTRODUCES = {
    "00": "Module Expr Constant Name Load Store Assign BinOp Add Sub Mult Div Call ImportFrom alias"
    " keyword type",
    "01": "Subscript JoinedStr FormattedValue len int str ord chr",
    "01b": "FunctionDef arguments arg Return print NoneType",
    "02": "Compare Eq NotEq Lt LtE Gt GtE If bool abs",
    "02b": "BoolOp And Or UnaryOp Not input",
    "02c": "float Pow round format Import Attribute .sqrt .ceil .pi",
    "03": "Mod FloorDiv List For In NotIn AugAssign",
    "03b": "Attribute range .append .upper",
    "03c": "While Break Continue",
    "03d": ".seed .choice .randint",
    "04": "Tuple",
    "04a": "list",
    "04b": ".subplots .imshow .show .plot",
    "04c": ".set_title .text .savefig",
    "04d": "Dict .get .items",
    "05b": "Set Slice USub Is IsNot set zip sorted",
    "05c": "Assert",
    "07": ".split .count .replace",
    "07b": "With withitem Try ExceptHandler Pass open FileNotFoundError ValueError .read .strip"
    " .splitlines",
    "07c": "ListComp comprehension .most_common .bar .set_title",
    "08": ".split .join .isnumeric .lower .title .capitalize",
    "08b": ".write .writer .writerow .reader",
    "08c": "Raise .dump .load .dumps .loads",
    "08d": "__name__ .__doc__",
    "09": "recursion",
    "09b": "Lambda min .reverse",
    "10": "ClassDef",
    "10b": "super",
    "11b": "max",
    "11c": ".Button .Label .VBox .HBox .on_click .description .value .tooltip",
}
# What the lessons' own classes and modules define needs no other introduction.
OWN = re.compile(r"def (\w+)|self\.(\w+) =")
# These words of the glossary are also plain English, which any lesson may use.
EVERYDAY = """
    beside body branch bridge call capture case catch cell class column copy door error event
    exception figure file format goal grid history item join key kind knight legal link list mode
    object opening opponent passage power print program range round row set shape split system
    test type value
"""


def constructs(source):
    for node in ast.walk(ast.parse(re.sub(r"^%.*", "", source, flags=re.M))):
        yield type(node).__name__
        if isinstance(node, ast.Name) and hasattr(builtins, node.id):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, bool | None):
            yield type(node.value).__name__
        elif isinstance(node, ast.FormattedValue) and node.format_spec:
            yield "format"
        elif isinstance(node, ast.FunctionDef) and re.search(
            rf"(?<![\w.]){node.name}\(", ast.unparse(node.body)
        ):
            yield "recursion"


@each_lesson
def test_nothing_is_used_before_it_is_taught(path):
    notebook = read(path)
    known = {w for each in (*needs(path), number(path)) for w in INTRODUCES.get(each, "").split()}
    sources = [getattr(each, "code", each.solution) for each, _ in exercise_cells(notebook)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            sources += re.findall(r"```python\n(.*?)```", cell.source, re.S)
        elif not cell.source.startswith(("%%order", "%%trace")):
            sources.append(cell.source)
    known |= {f".{''.join(found)}" for found in OWN.findall("\n".join(sources))}
    early = {word: source for source in sources for word in set(constructs(source)) - known}
    assert early == {}


@each_lesson
def test_no_word_is_used_before_it_is_taught(path):
    """The lines that lead on to other lessons are left out."""
    notebook, allowed = read(path), {*needs(path), number(path)}
    glossary = path.with_name("glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \*\*`?(.+?)`?\*\* .*\((\d+[a-z]?)_\w+\.ipynb\) \|$", glossary, re.M)
    text = prose(notebook).partition("**Next:**")[0]
    for exercise, _ in exercise_cells(notebook):
        text += " ".join(["", *exercise.hints, *(each.message for each in exercise.mistakes)])
    untaught = {word for word, home in rows if home not in allowed} - set(EVERYDAY.split())
    words = re.sub(r"(?s)```.*?```|`\w+\(.*?`|(?<!`)None", "", text)  # Calls, and "None of these".
    assert {word for word in untaught if re.search(rf"\b{word}s?\b", words)} == set()
    named = re.findall(r"[Ll]esson (\d+)([a-z]?)\b", text)
    earlier = {f"{digits:0>2}{letter}" for digits, letter in named}
    assert {each for each in earlier if each < number(path)} <= allowed


@each_lesson
def test_a_lesson_says_what_it_needs(path):
    sentence = re.search(r"\*\*You need\*\*.*|$", prose(read(path)))[0]
    assert tuple(re.findall(r"\]\((\d+[a-z]?)_", sentence)) == lesson_of(path).needs
    assert all(each < number(path) for each in lesson_of(path).needs)
    assert bool(needs(path)) == (path != NOTEBOOKS[0])


def test_the_main_road_needs_no_tour_and_the_homeworks_nothing_after_chapter_3():
    tour = [lesson.number for lesson in COURSE.lessons if lesson.road]
    assert tour == ["05", "06", "06a", "06b", "06c"]
    for path in NOTEBOOKS:
        assert number(path) in tour or not {*needs(path)} & {*tour}
        assert number(path) not in ("07", "08") or max(needs(path)) < "04"


@each_lesson
def test_no_solution_needs_what_its_own_lesson_shows_only_later(path):
    notebook, new = read(path), set(INTRODUCES.get(number(path), "").split())
    for exercise, index in exercise_cells(notebook):
        above = notebook.cells[:index]
        text = "\n".join(cell.source for cell in above)
        code = (
            c.source for c in above if c.cell_type == "code" and "chesslessons" not in c.metadata
        )
        code = [*code, *re.findall(r"```python\n(.*?)```", text, re.S)]
        shown = {word for source in code for word in constructs(source)}
        # Some things are introduced by a sentence or a table, and have no cell of their own.
        for span in re.findall(r"`([^`\n]+)`", text):
            shown |= {f".{span}", span}
            for source in (span, f"a {span} b"):
                with suppress(SyntaxError):
                    shown |= set(constructs(source))
        needed = set(constructs(getattr(exercise, "code", exercise.solution)))
        assert (needed & new) - shown == set(), exercise.id
