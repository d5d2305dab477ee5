"""The files that an exercise lays ready for a check."""

from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.running.runner import run
from lessontutor.teaching.review import review
from lessontutor.work.editions import edition
from tests.checking.samples import GREETING, LINES, TOTAL, value_exercise


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """The learner has files of the same names, which no check may read or change."""
    theirs = dict.fromkeys(("two.txt", "gone.txt"), "mine\n" * 5)
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    yield
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == theirs


@pytest.mark.parametrize(
    "afterwards",
    [
        "pass",
        "open(name, 'w').close()",
        "open('gone.txt', 'w').write('x')",
        "kept.append(open(name, 'a')); kept[-1].write('more'); kept[-1].flush()",
        "os.path.exists(name) and os.remove(name)",
        "os.chdir('..')",
    ],
)
def test_each_call_finds_the_files_as_new(afterwards):
    code = f"""import os
kept = []
{LINES.solution.replace("lines(name)", "count(name)")}
def lines(name):
    answer = count(name)
    {afterwards}
    return answer"""
    assert judge_source(LINES, code).passed


def test_the_next_check_finds_none_of_them():
    assert judge_source(LINES, LINES.solution).passed
    assert judge_source(
        TOTAL, "import os\ndef total(ns): return sum(ns) + len(os.listdir())"
    ).passed


def test_a_failure_shows_the_file_and_its_steps_can_read_it():
    verdict = judge_source(LINES, LINES.solution.replace("readlines", "read"))
    assert verdict.happened == (
        "`lines('two.txt')` returns `10`, but it should return `2`. "
        "The file `two.txt` holds `'<b>Zoë\\nBo\\n'`."
    )
    assert verdict.evidence[1:3] == (("File", "two.txt"), ("It holds", "<b>Zoë\nBo"))
    assert run(verdict.replay.job).outcomes[0].value == 10


def test_a_failure_says_when_the_file_is_missing_on_purpose():
    verdict = judge_source(LINES, "def lines(name): return len(open(name).readlines())")
    assert verdict.happened.endswith("stops with an error. There is no file `gone.txt`.")


def test_a_value_and_a_program_have_their_files_too():
    value = value_exercise("len(open('two.txt').readlines())", files=LINES.files)
    assert judge_source(value, "answer = 2").passed
    assert judge_source(value, value.solution).passed
    program = replace(
        GREETING,
        solution="print(len(open(input()).read()))",
        cases=lambda: [("two.txt",)],
        files=LINES.files,
    )
    assert judge_source(program, "input(); print(10)").passed
    assert ("File", "two.txt") in judge_source(program, "input(); print(25)").evidence


def test_a_review_has_the_files_and_refuses_a_path():
    assert list(review(replace(LINES, starter="open('two.txt')\n" + LINES.starter), 5)) == []
    (fault,) = review(replace(LINES, files={"../two.txt": ""}))
    assert "need plain names" in fault


def test_other_files_make_another_edition():
    assert edition(replace(LINES, files={"two.txt": "Bo"})) != edition(LINES)
