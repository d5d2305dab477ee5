import json
import subprocess
import sys
from dataclasses import replace

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work import record
from lessontutor.work.copies import copies_in
from lessontutor.work.editions import edition, released
from lessontutor.work.record import gather, last_pass, note_pass
from tests.work.samples import cell, checked, notebook, write_files

JUMP, HALF = COURSE.find("is-jump"), COURSE.find("board-half")


def codes(folder):
    return [each.code for each in record.read(folder)[0]]


def test_a_pass_is_one_plain_line_and_is_not_repeated(tmp_path):
    assert last_pass(tmp_path, JUMP) is None
    for exercise, code in [(JUMP, "a"), (HALF, "b"), (JUMP, "a"), (JUMP, "é\n\u2028"), (JUMP, "a")]:
        note_pass(tmp_path, exercise, code)
    assert codes(tmp_path) == ["a", "b", "é\n\u2028", "a"]
    assert (last_pass(tmp_path, JUMP), last_pass(tmp_path, HALF)) == ("a", "b")
    first = json.loads((tmp_path / "progress.jsonl").read_bytes().splitlines()[0])
    assert (first["exercise"], first["edition"]) == ("is-jump", edition(JUMP))
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["progress.jsonl"]


def test_the_same_code_is_noted_again_for_a_new_edition(tmp_path):
    note_pass(tmp_path, JUMP, "a")
    note_pass(tmp_path, replace(JUMP, forbidden=("abs",)), "a")
    assert codes(tmp_path) == ["a", "a"]


@pytest.mark.parametrize(
    "damage",
    [
        b'{"kind": "pass", "ti',
        b"\0\0\0\xff",
        b"[1]\n",
        b'{"kind": "pass"}\r\n',
        b'{"kind": "pass", "time": 1, "exercise": [], "edition": "", "code": ""}\n',
        b"[" * 100_000,
    ],
    ids=range(6),
)
def test_damage_costs_only_its_own_line(tmp_path, damage):
    note_pass(tmp_path, JUMP, "before")
    with open(tmp_path / record.NAME, "ab") as file:
        file.write(b'{"kind": "tour"}\n\n' + damage)
    was = (tmp_path / record.NAME).read_bytes()
    note_pass(tmp_path, JUMP, "after")
    assert (codes(tmp_path), record.read(tmp_path)[1]) == (["before", "after"], 1)
    assert (tmp_path / record.NAME).read_bytes().startswith(was)


def test_a_record_that_cannot_be_written_raises(tmp_path):
    (tmp_path / record.NAME).mkdir()
    with pytest.raises(OSError, match=record.NAME):
        note_pass(tmp_path, JUMP, "a")


def test_kernels_that_write_at_once_lose_nothing(tmp_path):
    program = (
        "import sys, pathlib; from lessontutor.work.record import note_pass\n"
        "from chesslessons.authoring import ValueExercise\n"
        "one = ValueExercise(id='x', name='x', starter='', solution='x = 1', hints=())\n"
        "print(flush=True); input()\n"
        "for n in range(25): note_pass(pathlib.Path(sys.argv[1]), one, f'{sys.argv[2]}{n}' * 3000)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [
        subprocess.Popen([sys.executable, "-c", program, tmp_path, n], **pipes) for n in "ab"
    ]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert (len(set(codes(tmp_path))), record.read(tmp_path)[1]) == (50, 0)


def test_passes_in_saved_outputs_are_gathered_once_with_their_code_and_edition(tmp_path):
    mine = "def is_jump(a, b):\n    return 1"
    cells = cell(mine, "is-jump"), checked("is-jump", True), checked("board-half", False)
    write_files(tmp_path, {"a.ipynb": notebook(*cells, checked("withdrawn", True))})
    assert len(gather(COURSE, tmp_path, copies_in(tmp_path, COURSE)[0])) == 1
    assert gather(COURSE, tmp_path, copies_in(tmp_path, COURSE)[0]) == []
    (tmp_path / "a.ipynb").unlink()
    (kept,), _ = record.read(tmp_path)
    assert (kept.code.strip(), kept.edition) == (mine, released(COURSE)[2].editions["is-jump"])


def test_nothing_is_written_where_there_is_no_pass(tmp_path):
    gather(COURSE, tmp_path, copies_in(tmp_path, COURSE)[0])
    assert not list(tmp_path.iterdir())
