"""Files in any encoding, and things that are not games."""

import gzip

import pytest

from chesslessons.exercises.course import COURSE
from chesslessons.games import read_games, source

TEXT = '[White "Zoë Müller"]\n\n% note\n1.\xa0e4 e5 ; note\n2. Nf3 Nf6 3. Be2 Be7 4. O–O ½-½\n'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "1. e4 games"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    for given in (path, str(path), path.read_bytes()):
        [game] = read_games(given)
        assert (game.white, game.result) == ("Zoë Müller", "1/2-1/2")
        assert game.moves == ("e4", "e5", "Nf3", "Nf6", "Be2", "Be7", "O-O")


def test_files_of_two_encodings_joined_together_keep_their_moves():
    text = '[White "Zoë"]\n\n1. e4 e5 *\n\n'
    games = read_games(text.encode("utf-8") + text.encode("cp1252"))
    assert [game.moves for game in games] == [("e4", "e5")] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"Dear Anna,\nsee you at 7.\n1. Buy milk", "No chess game"),
        (b"name,score\nAnna,1-0\n", "No chess game"),
        (b'{"moves": 3}', "No chess game"),
        (bytes(range(256)) * 4, "not a text file"),
        (gzip.compress(b"1. e4"), "compressed"),
        (b"%PDF-1.7\n1. e4", "PDF"),
        (b"{\\rtf1 1. e4}", "rich text"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_a_game_says_so(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_games(content)


def test_missing_files_and_folders(tmp_path):
    for name in ("e4.pgn", "My Games.PGN", tmp_path / "games", str(tmp_path / "games"), "club"):
        with pytest.raises((FileNotFoundError, ValueError), match=r"no file"):
            read_games(name)
    with pytest.raises(IsADirectoryError, match="is a folder"):
        read_games(tmp_path)
    with pytest.raises(ValueError, match="web address"):
        read_games("https://example.org/game")
    with pytest.raises(TypeError, match="name of a file"):
        read_games(None)


def test_the_limit_on_size(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_SIZE", 100)
    path = tmp_path / "games.pgn"
    path.write_bytes(b"1. e4".ljust(100))
    assert len(read_games(path)) == 1
    path.write_bytes(b"1. e4".ljust(101))
    with pytest.raises(ValueError, match="too large"):
        read_games(path)


def test_a_stray_control_code_spoils_no_more_than_its_own_game():
    with pytest.warns(UserWarning, match="'�oops' is not a move"):
        games = read_games(b"1. e4 {a\0b} e5 *\n" + b"1. c4 c5 *\n" * 20 + b"1. d4 \x1boops *")
    assert [game.moves for game in games] == [("e4", "e5"), *[("c4", "c5")] * 20]


def test_the_file_of_the_lessons_is_read_with_its_players():
    path = COURSE.originals / "games.txt"
    lines = path.read_text(encoding="utf-8").splitlines()
    games = read_games(path)
    assert [game.moves for game in games] == [tuple(line.split(":")[1].split()) for line in lines]
    assert (games[0].white, games[0].black) == ("Legal", "Saint Brie")


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("A - B: e4 e5\r\n\r\nC – D, 1999 : 1. d4 1-0\r\n\r\n", [2, 1]),
        ("My games\nA - B: e4 e5\nNf3 Nc6\nC vs D: d4", [4, 1]),
        ("A - B: e4 e5\nМама и я: d4 d5 c4\nC - D; 1999: c4", [2, 3, 1]),
        ("Sicilian - Najdorf: 1. e4 c5\n\n1. e4 c5 2. Nf3", [3]),
    ],
)
def test_a_line_that_begins_with_the_players_is_a_game_unless_it_is_a_title(text, lengths):
    assert [len(game.moves) for game in read_games(text)] == lengths


def test_a_bad_line_costs_only_its_own_game():
    with pytest.warns(UserWarning, match="Game 2"):
        games = read_games("A - B: e4 e5\nC - D: e5\nE - F: d4")
    assert [game.white for game in games] == ["A", "E"]


def test_the_solution_of_all_moves_passes_over_empty_lines(tmp_path):
    (tmp_path / "games.txt").write_text("A - B: e4 e5\n \nC - D: d4\n\n")
    exec(COURSE.find("all-moves").solution, names := {})
    assert names["all_moves"](tmp_path / "games.txt") == ["e4", "e5", "d4"]
