import pytest

from lessontutor.checking.judge import judge_file, judge_source
from tests.checking.samples import GREETING

CLEAN = "# café\nname = input()\nif name:\n\tprint('Hello', name)\n"


@pytest.mark.parametrize(
    "source",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        ("# coding: cp1251\n# ход\n" + CLEAN[7:]).encode("cp1251"),
        ("# coding: cp1251\n" + CLEAN[7:].replace("name", "имя_ч")).encode("cp1251"),
        ("# coding: utf-8\n" + CLEAN.replace("name", "prénom")).encode("cp1252"),
        ("# coding: rot13\n" + CLEAN).encode(),
        ("# coding: klingon\n" + CLEAN).encode(),
        "\ufeff" + CLEAN,
    ],
)
def test_any_editor_may_have_saved_the_file(source):
    assert judge_source(GREETING, source)


@pytest.mark.parametrize("limit", range(8, 14))
def test_a_low_recursion_limit_does_not_bring_the_check_down(limit):
    verdict = judge_source(GREETING, f"import sys\nsys.setrecursionlimit({limit})\nprint(input())")
    assert (verdict.judged, verdict.passed, verdict.notes) == (True, False, ())


def test_source_above_the_limit_is_refused_by_name(tmp_path):
    file = tmp_path / "big.py"
    file.write_bytes(GREETING.solution.encode().ljust(50_000, b"#"))
    assert judge_file(GREETING, file)
    file.write_bytes(GREETING.solution.encode().ljust(50_001, b"#"))
    verdict = judge_file(GREETING, file)
    assert verdict.mistake == "source-too-large"
    assert "big.py" in verdict.message
    assert "50,000" in verdict.message


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (b"PK\x03\x04\x00\x00", "not-python-text"),
        ("x = " + "(" * 5000 + ")" * 5000, "too-complex"),
        ("x = 1" + " + 1" * 10_000, "too-complex"),
    ],
    ids=["zip", "nested", "long"],
)
def test_what_python_cannot_read_gets_a_verdict(source, mistake):
    assert judge_source(GREETING, source).mistake == mistake


def test_a_deep_expression_does_not_break_the_diagnosis():
    assert not judge_source(GREETING, "name = input()\nprint(name" + " + name" * 400 + ")")


def test_a_file_named_random_is_ignored_and_mentioned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "random.py").write_text("raise SystemExit", encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"from random import choice\n{CLEAN}", encoding="utf-8")
    verdict = judge_file(GREETING, "mine.py")
    assert verdict.passed
    assert "`random.py`" in verdict.message


@pytest.mark.parametrize(
    "source",
    [
        "print('Hello Ada')\nprint('Hello Bo')\nprint('Hello Zoë')\ninput()",
        "name = input()\nprint('Goodbye', name)\nprint('Hello', name)",
        "import sys\nname = input()\nprint('Hello', name, file=sys.stderr)",
        "import os\nos._exit(0)",
        "print('Correct.')",
    ],
)
def test_only_the_answer_itself_counts(source):
    assert not judge_source(GREETING, source)


def test_long_output_is_cut_and_control_characters_are_spelt_out():
    verdict = judge_source(GREETING, "input()\nprint('\\x1b[2J' + 'a' * 100_000)")
    assert len(verdict.text()) < 700
    assert "\x1b" not in verdict.text()
