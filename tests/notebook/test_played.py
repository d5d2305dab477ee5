"""An exercise that is played, from its cell to the record, the map and the command line."""

import json

import pytest

from chesslessons.cli import main
from lessontutor.work import record
from tests.notebook.desk import open_desk

FILE = "from chesslessons.exercises.played import TOUR_UNAIDED\n"
PLAY = """
from lessontutor.notebook import playing, session
from chesslessons.tours import basic_tour
game = playing.board_of(session.find("tour-unaided"))._activity
game.draw_lots()
game.set_help({help!r})
game.attempt.watch._banked = {seconds}
for square in basic_tour(game.path[0])[1:]:
    game.click(square)
print(*(note.text for note in game.notes()))
"""


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "own.py").write_text(FILE, encoding="utf-8")
    with open_desk(tmp_path, "00") as desk:
        desk.type('use_exercises("own.py")')
        yield desk


def test_a_pass_is_recorded_by_the_board_and_the_best_time_is_on_the_map(desk):
    cell = desk.add('check("tour-unaided")')
    shown = desk.run(cell)
    assert "Hint 3 of 3" in shown.html and "image/png" in shown.outputs[0].data
    assert shown.progress == {"exercise": "tour-unaided", "passed": False, "attempted": False}
    for call in ("solution", "step_through", "my_answer"):
        assert "is played on a board" in desk.type(f'{call}("tour-unaided")').text
    assert "Help to advice" in desk.type('hint("tour-unaided", 3)').text
    assert "no code to write" in desk.type('starter("tour-unaided")').text

    desk.type(PLAY.format(help="jumps", seconds=60))
    page = desk.type("progress()").html
    assert "tour-unaided: tried" in page and "best:" not in page
    for seconds in (300, 120, 180):
        said = desk.type(PLAY.format(help="none", seconds=seconds)).text
    assert "in 3:0" in said and "best time is 2:0" in said
    page = desk.type("progress()").html
    assert "tour-unaided: passed" in page and "best: tour-unaided 2:0" in page
    assert desk.run(cell).passed

    desk.type("from chesslessons import play_tour\ngame = play_tour('d4')._activity")
    desk.type("for square in basic_tour('d4')[1:]: game.click(square)")
    games = record.games(desk.folder)
    assert [(g.exercise, g.help, g.passed) for g in (games[0], games[1], games[-1])] == [
        ("tour-unaided", "jumps", False),
        ("tour-unaided", "", True),
        ("", "advice", False),
    ]
    assert [len(set(game.moves.split())) for game in games] == [64] * 5
    passes, damaged = record.read(desk.folder)
    assert (len(passes), damaged) == (1, 0)


@pytest.mark.parametrize("seconds", ["fast", None, -1.0, float("nan"), float("inf")])
def test_a_game_with_no_real_time_is_left_out(seconds, tmp_path):
    record.note_game(tmp_path, "tour-unaided", "a1", "", 75.0, True)
    line = json.loads((tmp_path / record.NAME).read_bytes()) | {"seconds": seconds}
    record.add(tmp_path, [json.dumps(line).encode()])
    assert [game.seconds for game in record.games(tmp_path)] == [75]


@pytest.mark.parametrize(
    "command",
    [
        "check tour-unaided own.py --exercises own.py",
        "grade tour-unaided . --exercises own.py",
        "handout own.py --out copy",
    ],
)
def test_commands_that_need_code_say_that_there_is_none(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(FILE, encoding="utf-8")
    assert main(command.split()) == 2
    assert "is played on a board" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["own.py"]
