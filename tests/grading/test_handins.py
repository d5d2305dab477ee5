import io

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.grading.layout import Layout
from lessontutor.work.archive import zip_entries
from tests.work.samples import zip_of


def sort(*names):
    entries = zip_entries(io.BytesIO(zip_of(dict.fromkeys(names, ""))), "class.zip")
    hand_ins = Layout(COURSE, None, lambda name: False).hand_ins(entries)
    return [(one.student, one.number, [file.name for file in one.files]) for one in hand_ins]


@pytest.mark.parametrize("wrapper", ["", "week 3/"])
@pytest.mark.parametrize("joint", ["/", "_/", "_"])
@pytest.mark.parametrize(
    "name", ["Mari Tamm", "van_der_Berg_2", "王 小明", "=1+1", ".Dot", "Osaleja"]
)
def test_both_shapes_of_moodles_zip(wrapper, joint, name):
    path = f"{wrapper}{name}_1234_assignsubmission_file{joint}my_1_try.py"
    assert sort(path, f"__MACOSX/{path}") == [(name, "1234", ["my_1_try.py"])]


def test_namesakes_stay_apart_and_one_students_parts_come_together():
    assert sort(
        "Li Wei_1_assignsubmission_file/a.py",
        "Li Wei_2_assignsubmission_file/b.py",
        "Li Wei_2_assignsubmission_onlinetext/onlinetext.html",
        "Li Wei_3_assignsubmission_onlinetext_onlinetext.html",
    ) == [
        ("Li Wei", "1", ["a.py"]),
        ("Li Wei", "2", ["b.py", "online text.html"]),
        ("Li Wei", "3", ["online text.html"]),
    ]


def test_an_empty_folder_and_a_stray_file_both_get_a_hand_in():
    found = sort("Ann_1_assignsubmission_file/", "Bo_2_assignsubmission_file/.DS_Store", "late.py")
    assert found == [("Ann", "1", []), ("Bo", "2", []), ("late", "", ["late.py"])]


@pytest.mark.parametrize("wrapper", ["", "class/", "autumn/class/"])
def test_a_plain_folder_has_a_file_or_a_folder_for_each_student(wrapper):
    names = ["ann.lee.py.txt", "bo/solution.py", "bo/.ipynb_checkpoints/x.py", "cy/", "Thumbs.db"]
    assert sort(*(wrapper + name for name in names)) == [
        ("ann.lee", "", ["ann.lee.py.txt"]),
        ("bo", "", ["solution.py"]),
        ("cy", "", []),
    ]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_students_in_no_group_have_no_number(joint):
    assert sort(f"Default group_assignsubmission_file{joint}a.py") == [
        ("Default group", "", ["a.py"])
    ]


def test_a_class_of_one():
    assert sort("ann/try.py") == [("ann", "", ["try.py"])]
    assert sort("ann/solution.py", "ann/notes.txt") == [("ann", "", ["solution.py", "notes.txt"])]
