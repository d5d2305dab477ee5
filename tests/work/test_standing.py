import re
from dataclasses import replace

import pytest

from chesslessons.authoring import ValueExercise
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.course import Course, Lesson
from lessontutor.notebook.coursemap import as_html
from lessontutor.work import record
from lessontutor.work.standing import State, as_text, read_standing
from lessontutor.work.workfolder import copy_missing
from tests.work.samples import RIGHT, STRAIGHT_LINES, checked, notebook, write_files

FIRST = COURSE.lessons[0]
IDS = [exercise.id for exercise in FIRST.exercises]


def states(folder):
    rows = read_standing(COURSE, folder).lessons
    return {name: state for row in rows for name, state in (row.states | row.extras).items()}


def test_untouched_lessons_show_the_same_map_as_no_lessons(tmp_path):
    empty = as_html(read_standing(COURSE, tmp_path))
    copy_missing(COURSE, tmp_path)
    write_files(tmp_path, {"knight_move.py": COURSE.find("knight-move").starter})
    assert as_html(read_standing(COURSE, tmp_path)) == empty
    assert set(states(tmp_path).values()) == {State.NEW}


def test_saved_verdicts_say_what_is_passed_and_where_to_go_on(tmp_path):
    cells = [checked(IDS[0], True), checked(IDS[1], False), checked(IDS[2], False, attempted=False)]
    write_files(tmp_path, {FIRST.notebook: notebook(*cells, checked("withdrawn", True))})
    assert [states(tmp_path)[name] for name in IDS[:3]] == [State.PASSED, State.TRIED, State.NEW]
    text = as_text(read_standing(COURSE, tmp_path))
    assert text.startswith("1 of ")
    assert text.endswith(f"Go on with {IDS[1]} in {FIRST.notebook}.")


def test_the_link_goes_to_the_copy_with_the_work_in_it(tmp_path):
    files = {FIRST.notebook: notebook(), "mine & more.ipynb": notebook(checked(IDS[0], True))}
    page = as_html(read_standing(COURSE, write_files(tmp_path, files)))
    assert 'href="mine%20%26%20more.ipynb">00 ' in page


def lesson(number):
    return next(each for each in COURSE.lessons if each.notebook.startswith(f"{number}_"))


def finish(folder, *numbers):
    for number in numbers:
        for exercise in lesson(number).exercises:
            record.note_pass(folder, exercise, "")


def ways_on(folder):
    return [row.lesson.notebook.partition("_")[0] for row in read_standing(COURSE, folder).ways_on]


UP_TO_THE_FORK = [each.number for each in COURSE.lessons if each.number < "05"]


@pytest.mark.parametrize(
    ("done", "ways"),
    [
        (["00"], ["01"]),
        (["00", "01", "02"], ["01b"]),
        (UP_TO_THE_FORK, ["05b"]),
        ([*UP_TO_THE_FORK, "05"], ["05b"]),
        ([*UP_TO_THE_FORK, "05b", "05c", "05"], ["06", "07"]),
        ([*UP_TO_THE_FORK, "05", "06", "06a", "06b", "06c"], ["05b"]),
        (["11d"], ["00"]),
    ],
)
def test_the_way_on_is_the_first_thing_left_on_the_road_that_is_being_taken(tmp_path, done, ways):
    finish(tmp_path, *done)
    assert ways_on(tmp_path) == ways


def test_a_course_is_finished_when_both_roads_are(tmp_path):
    for road, is_finished in (("", False), (lesson("05").road, True)):
        on_it = [each for each in COURSE.lessons if each.road == road]
        finish(tmp_path, *(each.notebook.partition("_")[0] for each in on_it))
        assert ("finished the course" in as_text(read_standing(COURSE, tmp_path))) is is_finished


@pytest.mark.parametrize(
    ("program", "saved", "state"),
    [
        (RIGHT, False, State.TRIED),
        (STRAIGHT_LINES, False, State.TRIED),
        (STRAIGHT_LINES, True, State.PASSED),
    ],
)
def test_a_program_is_not_run_but_counts_by_its_saved_pass_and_a_pass_stays(
    tmp_path, program, saved, state
):
    files = {"knight_move.py": program, "a.ipynb": notebook(checked("knight-move", saved))}
    assert states(write_files(tmp_path, files))["knight-move"] is state
    write_files(tmp_path, {"knight_move.py": "print(1)", "a.ipynb": notebook()})
    assert states(tmp_path)["knight-move"] is state


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\x00", b"[]", b'{"cells": [3]}', b'{"cells": 3}', b"[" * 100_000],
    ids=range(6),
)
def test_a_damaged_notebook_is_named_and_the_rest_still_counts(tmp_path, damage):
    write_files(tmp_path, {"a&b.ipynb": damage, "good.ipynb": notebook(checked(IDS[0], True))})
    assert "a&amp;b.ipynb is damaged" in as_html(read_standing(COURSE, tmp_path))
    assert states(tmp_path)[IDS[0]] is State.PASSED


def shown(folder):
    standing = read_standing(COURSE, folder)
    return as_text(standing), as_html(standing)


def test_a_pass_of_an_older_edition_counts_and_is_named_until_it_is_passed_again(tmp_path):
    jump = COURSE.find("is-jump")
    record.note_pass(tmp_path, replace(jump, cases=lambda: [("a1", "b3")]), "old")
    assert states(tmp_path)["is-jump"] is State.PASSED
    assert all("Changed since you passed: is-jump." in page for page in shown(tmp_path))
    record.note_pass(tmp_path, jump, "old")
    assert not any("Changed since" in page for page in shown(tmp_path))


def test_a_damaged_record_is_named_and_the_rest_still_counts(tmp_path):
    write_files(tmp_path, {record.NAME: '{"kind": "pa'})
    record.note_pass(tmp_path, COURSE.find("is-jump"), "code")
    assert all("progress.jsonl has 1 damaged line" in page for page in shown(tmp_path))
    assert states(tmp_path)["is-jump"] is State.PASSED


def test_saved_passes_count_where_the_record_cannot_be_written(tmp_path):
    write_files(tmp_path, {"progress.jsonl/": "", "a.ipynb": notebook(checked(IDS[0], True))})
    assert states(tmp_path)[IDS[0]] is State.PASSED


def test_extras_are_counted_beside_the_core_and_are_never_the_way_on(tmp_path):
    core = ValueExercise(id="core", name="n", starter="n = ...", solution="n = 1", hints=())
    more, most = (replace(core, id=name, extra=True) for name in ("more", "most"))
    course = Course("tiny", (Lesson("01_a.ipynb", "A", (more, core, most)),), tmp_path / "none")

    def pages():
        standing = read_standing(course, tmp_path)
        return as_text(standing), re.sub("<.*?>", "", as_html(standing))

    record.note_pass(tmp_path, replace(most, extra=False), "n = 1")
    for page in pages():
        assert page.startswith("0 of 1 exercises passed, and 1 of 2 extras.")
        assert "Go on with core in" in page
        assert "extra: .#" in page or "extra: ○✓" in page
        assert "Changed since" not in page
    record.note_pass(tmp_path, core, "n = 1")
    assert all("You have finished the course." in page for page in pages())
