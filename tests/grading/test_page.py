import html
import re

import pytest

from chesslessons.cli import main
from lessontutor.grading.unnamed import Disguise, without_remarks
from tests.grading.classes import CAT, COUNT, WRONG_CAT, table
from tests.work.samples import write_files, zip_of

SIGNED = f'''\
"""Homework of Õie Mägi."""
__author__ = "Blossom"
oie_magi = 1  # B98765, with help from Jaan
{WRONG_CAT}print("<script>", "by omagi@example.org, 4711 and Jaan")
'''


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_mistakes_come_without_names_and_all_text_stays_text(tmp_path):
    files = {
        "Õie Mägi_4711_assignsubmission_file/Mägi.py": SIGNED,
        "Jaan Kask_2_assignsubmission_file/a.py": CAT.replace("title", "titel"),
        "Li Wei_3_assignsubmission_file/a.py": CAT.replace("title", "titel") + "# Li",
        "<img src=x>_4_assignsubmission_file/<i>.py": COUNT,
    }
    write_files(tmp_path, {"class.zip": zip_of(files)})
    assert main(["grade", "homework-5", "class.zip", "--out", "out/week.csv"]) == 0
    page = (tmp_path / "out/week.html").read_text(encoding="utf-8")
    assert not re.search(r"<script|<img|<i>|<link|http(s?):", page)
    shown, students = map(html.unescape, page.split('<section id="students">'))
    assert not re.search(
        r"(?i)[õo]ie|m[äa]gi|jaan|kask|wei\b|blossom|98765|4711|example\.org", shown
    )
    commonest, rarer = shown.split('class="mistake"')[1:]
    assert "2 of 4" in commonest and "text.titel()" in commonest and "c4at" in commonest
    assert "1 of 4" in rarer and 'data-line="7"' in rarer and '"<script>"' in rarer
    assert students.index("<details>") < students.index("<img src=x>")
    cells = re.findall(r'<td class="(.*?)"', students)
    assert cells == [row["status"] for row in table("out/week.csv")]


def test_only_an_earlier_class_page_is_replaced(tmp_path):
    write_files(tmp_path, {"class/ann.py": "", "grades.html": "Mine"})
    assert main(["grade", "homework-5", "class"]) == main(["grade", "homework-5", "class"]) == 0
    assert (tmp_path / "grades.html").read_text() == "Mine"
    assert {path.name for path in tmp_path.glob("*.html")} == {"grades.html", "grades-2.html"}


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x = f(1)  # me\ny = '#'  # me\nx, y", "x = f(1)  \ny = '#'  \nx, y"),
        ("def f(:\n    '''me\n    me'''\n    return 1", "def f(:\n    \n\n    return 1"),
        ("print(1\n'''\nme\n'''\n", "print(1\n\n\n\n"),
        ("'me'\nprint(\n  'kept'\n)", "\nprint(\n  'kept'\n)"),
        ("print('open)  # me's", "print('open)  "),
        ("''.join(x)\n'''me", "''.join(x)\n"),
        ("by = 'me'\nn = 'kept'\nprint(n)", "by = …\nn = 'kept'\nprint(n)"),
    ],
)
def test_remarks_go_even_from_broken_code(source, shown):
    assert without_remarks(source) == shown


def test_the_answer_of_an_exercise_is_no_label():
    assert without_remarks("n = 1\ntop = 'a7'", ours="top = ...") == "n = 1\ntop = 'a7'"


def test_a_classmates_name_spoils_no_sentence_of_ours():
    shown = Disguise(["Mark Tamm"]).prose("A question mark is missing after `Tamm`.", "Eva", "")
    assert shown == "A question mark is missing after `…`."


def test_a_name_is_hidden_and_the_same_word_in_code_is_not():
    disguise = Disguise(["Max Tamm 3", "Ann Knight 120", "王小明 5"])
    text = "Max MTamm ann 王小明 120 123456: max(knight, 3, '0123456789')"
    shown = disguise.text(text, "Max Tamm 3", ours="a knight")
    assert shown == "… … … … … …: max(knight, 3, '0123456789')"
