"""Which code is taken out of a notebook. tests/notebook/test_agreement.py asks a real kernel."""

import json

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.kinds import Kind
from lessontutor.grading.cells import MOST_ANSWERS, answers_in
from lessontutor.work.archive import Unreadable
from lessontutor.work.saved import read_cells
from tests.released import fixtures
from tests.work.samples import RIGHT, STRAIGHT_LINES, cell, checked, notebook

ROW = "def row_number(square):\n    return int(square[1])"
WRONG_ROW = ROW.replace("int", "str")
HELPER, HELPED = (
    "def digit(text):\n    return int(text[1])",
    ROW.replace("int(square[1])", "digit(square)"),
)
CHECK = 'check("row-number", row_number)'
PROGRAM = "%%program knight_move.py\n"


def answers(name, *cells):
    return answers_in(read_cells(notebook(*cells).encode()), COURSE.find(name))


def passes(name, *cells):
    return any(judge_source(COURSE.find(name), each) for each in answers(name, *cells))


def own(source):
    return cell(source, "row-number")


def run(count, source):
    return (cell(source) if isinstance(source, str) else source) | {"execution_count": count}


def stored(source, code):
    note = {"exercise": "row-number", "passed": True, "attempted": True, "source": source}
    return code | {"outputs": [{"metadata": {"chesslessons": note}}]}


def as_text(code, kind="markdown"):
    return code | {"cell_type": kind}


PASSING = {
    "timed": [own(f'{ROW}\n%time row_number("a1")'), CHECK],
    "slow trial": [own(f'{ROW}\nwhile row_number("a1"):\n    pass'), CHECK],
    "trial on the same line": [own("at = 1; input()\n" + ROW.replace("1", "at")), CHECK],
    "a very long line": [own(ROW + " + 0" * 450), CHECK],
    "an id that is no text": [cell("%%writefile a.py\n") | {"id": []}, own(ROW)],
    "helper below": [own(HELPED), CHECK, HELPER],
    "helper mended below": [HELPER.replace("int", "str"), own(HELPED), CHECK, HELPER],
    "switched off": [HELPER, "%%script false\ndigit = None", own(HELPED), CHECK],
    "a builtin was hidden on another day": ["int = 3", own(ROW), CHECK],
    "a builtin is hidden later": [own(ROW), CHECK, "int = 3"],
    "stored by a check in any cell": [own("..."), stored(ROW, cell("check(...)"))],
    "spoilt after its check": [stored(ROW, own(WRONG_ROW))],
    "mended after its check": [stored(WRONG_ROW, own(ROW))],
    "no check, no metadata": [WRONG_ROW, ROW],
    "own file, run": [f"%%writefile mine.py\n{HELPER}", "%run mine.py", own(HELPED)],
    "own file, renamed": [
        f"%%writefile mine.py\n{HELPER.replace('digit', 'second')}",
        own(f"from mine import second as digit\n{HELPED}"),
    ],
    "own module": [
        f"%%writefile mine.py\n{HELPER}",
        own(f"import mine as m\n{HELPED.replace('digit', 'm.digit')}"),
    ],
    "own file, checked": [f"%%writefile mine.py\n{ROW}", 'check("row-number", "mine.py")'],
    "a copy was turned into text": [as_text(own(WRONG_ROW)), own(ROW), CHECK],
}
FAILING = {
    "example above": [ROW, own(WRONG_ROW), CHECK],
    "example below": [run(1, own(WRONG_ROW)), run(2, CHECK), run(3, ROW)],
    "example, and no metadata": [ROW, WRONG_ROW, CHECK, ROW],
    "run again after the check": [run(1, ROW), run(4, own(WRONG_ROW)), run(3, CHECK)],
    "numbers from another day": [
        run(1, "x = 1"),
        run(2, ROW),
        run(1, own(WRONG_ROW)),
        run(4, CHECK),
    ],
    "own helper, and an example": [own(f"{HELPER.replace('int', 'str')}\n{HELPED}"), CHECK, HELPER],
    "a pass is claimed": [ROW, own(WRONG_ROW), checked("row-number", True) | {"source": CHECK}],
    "a pass is claimed for a wrong text": [stored(WRONG_ROW, own(WRONG_ROW))],
    "borrowed under its name": [own("from chesslessons.board import place as row_number"), CHECK],
}


@pytest.mark.parametrize("cells", PASSING.values(), ids=PASSING)
def test_a_right_answer_is_found(cells):
    assert passes("row-number", *cells)


@pytest.mark.parametrize("cells", FAILING.values(), ids=FAILING)
def test_a_wrong_answer_is_not_replaced(cells):
    assert answers("row-number", *cells)
    assert not passes("row-number", *cells)


def test_another_exercises_prediction_is_not_the_answer():
    other = ["prediction = 1", 'check("split-moves", prediction)']
    assert not passes("count-trap", *other, "prediction = 5", 'check("count-trap", prediction)')
    assert not passes("count-trap", *other)
    with pytest.raises(Unreadable, match="the answer is gone"):
        answers("count-trap", *other, 'check("count-trap", prediction)')


@pytest.mark.parametrize("name", ["zone-order", "trace-conditions"])
def test_a_text_is_found_above_its_check_without_metadata(name):
    exercise = COURSE.find(name)
    assert passes(name, *exercise.cell(exercise.solution).rsplit("\n", 1))


def test_the_lines_of_an_answer_keep_their_numbers():
    source = "input()\n# Mine.\ndef row_number(square):\n    return str(digit(square))\nprint(2)"
    verdict = judge_source(COURSE.find("row-number"), answers("row-number", HELPER, own(source))[0])
    assert verdict.excerpt == (4, "    return str(digit(square))")


def test_a_trial_program_is_not_the_homework():
    def found(homework, trial, *more):
        cells = [PROGRAM + homework, "%%program trial.py\n" + trial]
        return answers("knight-move", *(cell(each, "knight-move") for each in cells), *more)

    assert found(RIGHT, "print(1)") == [RIGHT]
    assert found(STRAIGHT_LINES, RIGHT) == [STRAIGHT_LINES]
    assert found(COURSE.find("knight-move").starter, RIGHT) == [RIGHT]
    assert RIGHT in found(STRAIGHT_LINES, RIGHT, 'check("knight-move", "trial.py")')


def test_a_program_may_be_written_in_parts():
    first, rest = RIGHT.split("\n", 1)
    cells = [f"%%writefile ./knight_move.py\n{first}", f"%%writefile -a knight_move.py\n{rest}"]
    assert answers("knight-move", *cells)[0] == RIGHT


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize("has_metadata", [True, False])
@pytest.mark.parametrize("name", ["row-number", "board-squares", "zone-order", "knight-move"])
def test_a_cell_that_was_turned_into_text_is_named(name, has_metadata, kind):
    exercise = COURSE.find(name)
    text = as_text(cell(exercise.cell(exercise.solution), name if has_metadata else None), kind)
    with pytest.raises(Unreadable, match="turned into text"):
        answers(name, run(1, ROW), text, run(3, f'check("{name}")'))


def test_there_are_few_answers_and_the_lowest_comes_first():
    copies = [run(n, own(f"{WRONG_ROW} * {n}")) for n in (*range(1, 8), 99, *range(8, 15))]
    found = answers("row-number", *copies)
    assert len(set(found)) == MOST_ANSWERS and found[0].endswith("14")


def todays(name, solved):
    lesson = nbformat.read(COURSE.originals / name, 4)
    for each in lesson.cells if solved else ():
        if tag := each.metadata.get("chesslessons", {}).get("exercise"):
            exercise = COURSE.find(tag)
            each.source = exercise.cell(exercise.solution)
    return lesson


LESSONS = [(todays, lesson.notebook) for lesson in COURSE.lessons]
LESSONS += [(fixtures.lesson, name) for name in fixtures.SURFACE["lessons"]]


@pytest.mark.slow
@pytest.mark.parametrize("solved", [True, False])
@pytest.mark.parametrize("has_metadata", [True, False])
@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_whole_lesson_passes_if_solved_and_is_no_attempt_if_not(
    edition, name, has_metadata, solved
):
    lesson = edition(name, solved)
    ids = [each.metadata.get("chesslessons", {}).get("exercise") for each in lesson.cells]
    for each in () if has_metadata else lesson.cells:
        each.id, each.metadata = None, {}
    cells = read_cells(json.dumps(lesson).encode())
    for exercise in map(COURSE.find, filter(None, ids)):
        if exercise.kind is not Kind.GAME:
            verdict = judge_source(exercise, answers_in(cells, exercise)[0])
            assert (verdict.passed, verdict.attempted) == (solved, solved), exercise.id
