import csv
import io
from fractions import Fraction

import pytest

from lessontutor.grading.credit import Credit
from lessontutor.grading.grades import Grade, Result, Status
from lessontutor.grading.handins import HandIn
from lessontutor.grading.marks import Marking
from lessontutor.grading.roster import Roster
from lessontutor.grading.worksheet import read_worksheet

ENGLISH = (
    "Identifier|Full name|Email address|Group|Grade|Maximum Grade|Grade can be changed"
    "|Last modified (submission)|Last modified (grade)|Feedback comments"
)
ESTONIAN = (
    "Identifikaator|Täisnimi|Meiliaadress|Rühm|Hinne|Maksimaalne hinne|Hinnet saab muuta"
    "|Viimati muudetud (töö)|Viimati muudetud (hinne)|Tagasiside kommentaarid"
)
JAPANESE = (
    "ID|氏名|メール|グループ|評点|最大評点|評点変更可"
    "|最終更新日時 (提出)|最終更新日時 (評点)|フィードバック"
)
NO_HINTS = "A|B|C|D|E|F|G|H|I|J"


def table(header=ENGLISH, word="Participant ", top="10.00"):
    people = [(11, "Õie Mägi", "Red"), (7, "Tamm; Mari, Jr", "Red"), (205, "Õie Mägi", "Blue")]
    rows = [
        [f"{word}{n}", name, f"s{n}@example.org", group, "", top, "Yes", "2 May, 9:15", "-", ""]
        for n, name, group in people
    ]
    return [header.split("|"), *rows]


def save(folder, rows, delimiter=",", encoding="utf-8", above=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path = folder / "sheet.csv"
    path.write_bytes((above + text.getvalue()).encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("delimiter", "above"), [(",", ""), (";", ""), ("\t", "Week 3\n\n"), (";", "sep=;\r\n")]
)
def test_every_cell_survives_a_spreadsheet(tmp_path, encoding, delimiter, above):
    sheet = read_worksheet(
        save(tmp_path, [*table(), [""] * 10], delimiter, encoding, above), names=["Õie"]
    )
    assert [sheet.header, *sheet.rows] == table()


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
def test_commas_may_outnumber_the_separator(tmp_path, delimiter):
    rows = [
        ["Identifier", "Full name", "Grade", "Maximum Grade"],
        ["Participant 7", "Tamm, Mari, Jr", "7,50", "10,00"],
        ["Participant 8", "Kask, Jaan, Jr", "2,25", "10,00"],
    ]
    sheet = read_worksheet(save(tmp_path, rows, delimiter, above="Monday, week 3\n"))
    assert [sheet.header, *sheet.rows] == rows


def test_a_note_under_the_header_costs_no_participant(tmp_path):
    header, *rows = table()
    sheet = read_worksheet(save(tmp_path, [header, ["", "", "", "", "points", *[""] * 5], *rows]))
    assert (sheet.header, sheet.rows) == (header, rows)


@pytest.mark.parametrize(
    ("header", "word"), [(ENGLISH, "Participant "), (ESTONIAN, "Osaleja"), (JAPANESE, "参加者")]
)
def test_columns_are_found_in_any_language(tmp_path, header, word):
    sheet = read_worksheet(save(tmp_path, table(header, word)))
    assert [sheet.columns[role] for role in ("id", "grade", "maximum", "feedback")] == [0, 4, 5, 9]
    assert [sheet.number(row) for row in range(3)] == ["11", "7", "205"]


def test_a_doubtful_column_is_asked_for_and_can_be_named(tmp_path):
    rows = table(NO_HINTS)
    for row in rows[1:]:
        row[4] = "5"
    path = save(tmp_path, rows)
    with pytest.raises(ValueError, match=r"--grade-column.*5 'E'"):
        read_worksheet(path)
    sheet = read_worksheet(path, {"grade": "e", "feedback": "10"})
    assert sheet.columns == {"id": 0, "grade": 4, "maximum": 5, "feedback": 9}
    with pytest.raises(ValueError, match="no column 'Z'"):
        read_worksheet(path, {"grade": "Z"})
    with pytest.raises(ValueError, match="two jobs"):
        read_worksheet(path, {"grade": "E", "feedback": "E"})


@pytest.mark.parametrize(
    ("top", "points", "shares", "mark"),
    [
        ("100,00", [], [1], "100"),
        ("100,00", [], [0], "0"),
        ("2.50", [], [1], "2.5"),
        ("100", [3], [1], "3"),
        ("100", [Fraction(1, 8)], [1], "0.125"),
        ("10.00", [], [1, 1, 1], "10"),
        ("10.00", [], [1, 0, 1], "6.67"),
        ("5,00", [], [0, 1], "2.5"),
        ("10.00", [3, 7], [0.5, 1], "8.5"),
        ("Fail\nFair\nGood", [], [1], "Good"),
        ("Not yet    Fair    Very good", [], [0], "Not yet"),
        ("Not yet   Fair   Very good", [5, 5], [1, 0], "Fair"),
        ("Fail   Pass", [], [1, 0], "Fail"),
        ("-   +", [], [1], "+"),
        ("1   2   3   4   5", [3], [1], "3"),
    ],
)
@pytest.mark.parametrize("header", [ENGLISH.replace("Maximum Grade", "Scale"), ESTONIAN])
def test_marks_follow_the_scale(tmp_path, header, top, points, shares, mark):
    sheet = read_worksheet(save(tmp_path, table(header, top=top)))
    grades = (Grade(Status.FAILED, "", credit=Credit(Fraction(share))) for share in shares)
    result = Result("Ann", "1", dict(enumerate(grades)))
    assert Marking(points).mark(result, sheet.cell(0, "maximum")) == mark


def test_an_old_encoding_can_be_named(tmp_path):
    path = save(tmp_path, [["Код", "Оценка", "Максимум"], ["Участник 4", "", "5"]], ";", "cp1251")
    with pytest.raises(ValueError, match="not written in utf-8"):
        read_worksheet(path, encoding="utf-8")
    assert read_worksheet(path, encoding="cp1251").rows == [["Участник 4", "", "5"]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no rows"),
        (b"Identifier,Grade\n", "no rows"),
        (b"Participant 1,,10\nParticipant 2,,10\n", "under a header"),
        (b"PK\x03\x04", "Save it as"),
        (b"Identifier,Grade\nParticipant 1,\n", "--points"),
        (b"Identifier,Grade,Maximum Grade\nParticipant 1,,lots\n", "not a number"),
        (b"Identifier,Grade,Scale\nParticipant 1,,Not yet Good\n", "told apart"),
    ],
)
def test_what_is_no_worksheet_says_so(tmp_path, content, words):
    (tmp_path / "sheet.csv").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        read_worksheet(tmp_path / "sheet.csv")


def places(folder, rows, *hand_ins):
    sheet = read_worksheet(save(folder, rows))
    return Roster(sheet, [HandIn(*each, ()) for each in hand_ins]).places()


@pytest.mark.parametrize(
    ("student", "number", "rows"),
    [
        ("Õie Mägi", "205", [2]),
        ("Magi Oie", "11", [0]),
        ("s11 Õie Mägi", "11", [0]),
        ("Red-Õie Mägi", "11", [0]),
        ("Participant", "7", [1]),
        ("Tamm; Mari, Jr", "8", []),
        ("Õie Mägi", "7", []),
        ("Õie Tamm", "11", []),
        ("Mari", "7", []),
        ("Õie-Liis Mägi", "11", []),
        ("Red", "999", [0, 1]),
        ("Blue", "7", [2]),
        ("Green", "7", []),
        ("S11@example.org", "", [0]),
        ("tamm;_mari,_jr", "", [1]),
        ("Õie Mägi", "", []),
    ],
)
@pytest.mark.parametrize("header", [ENGLISH, JAPANESE])
def test_a_number_counts_only_with_its_name(tmp_path, header, student, number, rows):
    (place,) = places(tmp_path, table(header), (student, number))
    assert place.rows == rows
    assert bool(place.why_not) == (not rows)


def test_an_address_is_not_taken_for_a_name_that_disagrees(tmp_path):
    rows = [[row[0], row[2], *row[4:]] for row in table()]
    assert places(tmp_path, rows, ("Jaan Kask", "7"))[0].rows == [1]


def test_the_report_says_whose_number_it_is(tmp_path):
    assert "Tamm; Mari, Jr" in places(tmp_path, table(), ("Jaan Kask", "7"))[0].why_not


def with_groups(*groups, header=ENGLISH):
    rows = table(header)
    for row, group in zip(rows[1:], groups, strict=True):
        row[3] = group
    return rows


@pytest.mark.parametrize(
    ("group", "folder"),
    [
        ("Knight's men", "Knights men"),
        ("Knight’s men", "Knights men"),
        ("Lab 2: A/B", "Lab 2 AB"),
        ("Q & A", "Q amp; A"),
        ("Q &amp; A", "Q  A"),
        ("the_rooks", "the rooks"),
    ],
)
@pytest.mark.parametrize("header", [ENGLISH, JAPANESE])
def test_a_groups_number_is_no_participants(tmp_path, header, group, folder):
    rows = with_groups(group, "Default group", group, header=header)
    found = places(tmp_path, rows, (folder, "7"), ("Default group", ""))
    assert [place.rows for place in found] == [[0, 2], [1]]


def test_two_groups_with_one_folder_name_get_nothing(tmp_path):
    assert not places(tmp_path, with_groups("A/B", "AB", "C"), ("AB", "3"))[0].rows
    assert places(tmp_path, with_groups("C++", "C#", "C"), ("C#", "3"))[0].rows == [1]


def test_anonymous_marking(tmp_path):
    def without_names(rows):
        return [[row[0], *row[3:]] for row in rows]

    rows = without_names(table(ESTONIAN, "Osaleja "))
    found = places(tmp_path, rows, ("Red", "205"), ("Green", "205"))
    assert [place.rows for place in found] == [[0, 1], []]
    for word in ("Osaleja", "Õppija"):
        found = places(tmp_path, table(ESTONIAN, "Osaleja "), (word, "205"), (word, "11"))
        assert [place.rows for place in found] == [[2], [0]]
