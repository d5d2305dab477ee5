import csv
import io

import pytest

from chesslessons.classroom.grading.handins import HandIn
from chesslessons.classroom.grading.worksheet import match_rows, read_worksheet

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
    sheet = read_worksheet(save(tmp_path, [*table(), [""] * 10], delimiter, encoding, above))
    assert [sheet.header, *sheet.rows] == table()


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
    ("top", "points", "marks"),
    [
        ("100,00", None, ["100", "0"]),
        ("2.50", None, ["2.50", "0"]),
        ("100", "3", ["3", "0"]),
        ("Fail\nFair\nGood", None, ["Good", "Fail"]),
    ],
)
def test_marks_follow_the_scale(tmp_path, top, points, marks):
    sheet = read_worksheet(save(tmp_path, table(top=top)), points=points)
    assert [sheet.mark(0, True), sheet.mark(0, False)] == marks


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
    ],
)
def test_what_is_no_worksheet_says_so(tmp_path, content, words):
    (tmp_path / "sheet.csv").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        read_worksheet(tmp_path / "sheet.csv")


@pytest.mark.parametrize(
    ("student", "number", "rows"),
    [
        ("Õie Mägi", "205", [2]),
        ("Participant", "7", [1]),
        ("Tamm; Mari, Jr", "8", []),
        ("Red", "999", [0, 1]),
        ("S11@example.org", "", [0]),
        ("tamm;_mari,_jr", "", [1]),
        ("Õie Mägi", "", []),
    ],
)
def test_rows_are_matched_by_number_or_by_a_name_that_only_one_has(tmp_path, student, number, rows):
    sheet = read_worksheet(save(tmp_path, table()))
    assert match_rows(sheet, HandIn(student, number, ())) == rows
