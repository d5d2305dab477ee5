import html
import re
from pathlib import Path

import pytest

from chesslessons.cli import main
from lessontutor.grading.examples import HIDDEN, without
from tests.grading.classes import CAT, COUNT, WRONG_CAT, table
from tests.work.samples import RIGHT, write_files, zip_of

SIGNED = f'''\
"""Homework of Õie Mägi."""
__author__ = "Blossom"
oie_magi = 98765
{WRONG_CAT.replace("upper())", "upper(), '<b>omagi@example.org')  # with help from Jaan")}
'''


def projected(files, exercises="string-correction"):
    """Give the page as far as the teacher's part."""
    paths = {f"Ann_{n}_assignsubmission_file/{name}": files[name] for n, name in enumerate(files)}
    write_files(Path(), {"class.zip": zip_of(paths)})
    assert main(["grade", exercises, "class.zip"]) == 0
    return html.unescape(Path("grades.html").read_text("utf-8").partition("<details>")[0])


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
    assert not re.search(r"<script|<img|<i>|<b>[…o]|<link|http(s?):", page)
    shown, students = map(html.unescape, page.split("<details>", 1))
    assert not re.search(r"(?i)[õo]ie|m[äa]gi|jaan|kask|wei\b|blossom|98765|4711|\.org", shown)
    commonest, rarer = shown.split('class="mistake"')[1:]
    assert "2 of 4" in commonest and "c4at" in commonest and "1 of 4" in rarer
    assert re.findall(r"<pre data-line.*?>(.*)</pre>", commonest) == ["print(text.titel())"]
    assert "<img src=x>" in students
    cells = re.findall(r'<td class="(.*?)"', students)
    assert cells == [row["status"] for row in table("out/week.csv")]


def test_no_word_of_the_lesson_is_taken_for_a_name():
    source = CAT.replace("text", "string").replace("string = string.r", "string.r")
    shown = projected({"string_correction.py": source})
    assert 'string.replace(digit, "")' in shown and "…" not in shown


@pytest.mark.parametrize(
    "source",
    [
        CAT + 'print("by Ng Bo")',
        'print("Made by Mannu, tel 5551 2345")\n' + WRONG_CAT,
        CAT.replace("title())", 'title(), "(Иван Петров)")'),
        CAT.replace("title())", "title() + f' 王小明 {text}', 55512345)"),
        CAT + 'print("Made by Mannu, tel 5551 2345)',
        CAT + "Made by Mannu, tel 5551 2345",
        CAT + "raise ValueError('Mannu was here')",
        CAT.replace("input()", 'int(input("Mannu asks: "))'),
    ],
)
def test_no_free_text_of_a_students_is_projected(source):
    shown = projected({"a.py": source})
    assert 'class="mistake"' in shown
    assert not re.search(r"(?i)\bNg\b|\bBo\b|mannu|5551|2345\b|Иван|Петров|王|明", shown)


def test_unless_the_failure_rests_on_it():
    source = CAT.replace("0123456789", "012345689").replace("input()", "input('Mannu asks')")
    shown = projected({"a.py": source})
    assert "7" in shown.partition("Printed")[2] and "Mannu" not in shown
    shown = projected({"a.py": RIGHT.replace("jump", "hop")}, "knight-move")
    assert "hop from" in shown


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x = f(1)  # me\ny = '#'  # me's", "x = f(1)  \ny = '#'  "),
        ("def f(:\n    '''me\n    me'''", "def f(:\n    '''…\n    …'''"),
        ("me = f'{me[0]} me, me\\nme'", "me = f'{me[0]} …\\n…'"),
        ("print('open me)", "print('open …)"),
        ("#§ answer\n#§- x = 4711  # me", "#§ answer\n#§- x = 000  "),
    ],
)
def test_words_go_even_from_broken_code(source, shown):
    assert without(source, {"me", "4711"}).replace(HIDDEN, "…") == shown
