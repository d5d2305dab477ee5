"""Every way of writing a game gives the same moves, and every fault is named."""

import warnings

import pytest

from chesslessons.games import count_moves, read_games
from chesslessons.games.playing import MAX_MOVES
from chesslessons.games.remarks import MAX_NESTING

ITALIAN = ("e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O")
CLEAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O"
TAGS = '[Event "Club night"]\n[White "Anna"]\n[Black "Ben"]\n\n'
OTHER = '[Event "Other"]\n\n1. d4 d5 *\n\n'

pytestmark = pytest.mark.filterwarnings("error")


def moves_of(text, **options):
    return [game.moves for game in read_games(text, **options)]


def with_problems(text, **options):
    with pytest.warns(UserWarning, match="could not be read"):
        return read_games(text, **options)


@pytest.mark.parametrize("tags", ["", TAGS])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "e4 e5 Nf3 Nc6 Bc4 Bc5 0-0",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 0-1",
        "1.e4 1...e5 2.Nf3 2. ... Nc6 3.Bc4 3…Bc5 4 . O–O ½–½",
        "1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 4 0 - 0 1 - 0",
        "1) e4 e5\n2) Nf3 Nc6\n3) Bc4 Bc5\n4) o-o 1:0",
        "1\ne4\ne5\n2\nNf3\nNc6\n3\nBc4\nBc5\n4\nOO",
        "1.\te4\te5\n\n2.\tNf3\tNc6\n\n\n3.\tBc4\tBc5\n\n4.\tO‑O*",
        "1. e4, e5, 2. Nf3, Nc6, 3. Bc4, Bc5, 4. O-O.",
        "1. e4! e5?! 2. Nf3 $1 Nc6 +/= 3. Bc4± Bc5 N 4. O-O!!+- 1/2",
        "1. e4 {[%clk\n0:05:00] Nf3 ( ;} e5 2. Nf3 {or 2. d4 {b} c} "
        "Nc6 3. Bc4 {\\} Bc5 4. O-O {d\\}e}",
        "1. e4 e5 ; Nf3 { (\n % 2. Qh5\n2. Nf3 Nc6 ; 3. Bb5 is usual\n3. Bc4 Bc5 4. O-O",
        "1. e4 (1. d4 d5 (1... Nf6 {)} 2. c4 1-0) odd) e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O (4. c3)",
        '1. e4 e5 {as in\n[Event "Paris"]\n\n1. e4 e6} 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O',
        "{First\n\n1. d4 was my plan} " + CLEAN + " 1-0 {Then\nNf6 Ng5} White won on time",
        "1. ♙e4 e5 2. ♘f3 ♞c6 3. ♗\ufe0ec4 ♝ c5 4. O-O",
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0–0",
        "1. e4 e5 2. Pf3 Pc6 3. Lc4 Lc5 4. 0-0",
        "1. Pe4 Pe5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "1. e2-e4 e7–e5 2. Ng1-f3 Nb8c6 3. Bf1-c4 Bf8-c5 4. Ke1-g1",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1. e4 e5 2. nf3 nc6 3. bc4 bc5 4. o-o",
        "1. E4 E5 2. NF3 NC6 3. BC4 BC5 4. O-O",
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(" ", "\u202f"),
        CLEAN + "\n\nBlack resigned here.",
    ],
)
def test_ways_of_writing_one_game(tags, text):
    assert moves_of(tags + text) == [ITALIAN]
    assert [count_moves(tags + text, piece) for piece in "KQRBNP"] == [1, 0, 0, 2, 2, 2]


@pytest.mark.parametrize("tags", ["", TAGS])
@pytest.mark.parametrize(
    "heading",
    [
        "My games, 2024 :)",
        "Round 1. Anna - Ben 1-0",
        "1. Mannschaft, 2. Runde",
        "Games with 1. e4 e5 2. Nf3 Nc6 3. Bc4",
        "e4 openings",
        "I like Nf3 (and sometimes",
        "# Club\n=======\n\n[draft]",
        "% made by a program",
    ],
)
def test_a_heading_is_not_a_game(heading, tags):
    assert moves_of(f"{heading}\n{tags}{CLEAN} *\n\n{heading}\n{OTHER}") == [ITALIAN, ("d4", "d5")]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 1-0 1. d4 d5 0-1",
        "e4 e5 *\nd4 d5",
        "1. e4 e5 1. d4 d5",
        "1. e4 e5\n1. d4 d5",
        "Game 1\n1. e4 e5\n\nGame 2\n1. d4 d5",
        "1. e4 e5\n\nHow I won with d4\n1. d4 d5",
        "First: 1. e4 e5 1-0\nSecond: 1. d4 d5 0-1",
        '[White "A"] [Black "B"] 1. e4 e5 [White "C"] 1. d4 d5',
        '\ufeff[Event "A"]\n1. e4 e5 *\n\ufeff[Event "B"]\n1. d4 d5 *\x1a',
    ],
)
def test_one_game_after_another(text):
    assert moves_of(text) == [("e4", "e5"), ("d4", "d5")]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        *[(f"e4 a6 e5 d5 {move}", "exd6") for move in ("exd6 e.p.", "exd6e.p.", "exd6ep", "e:d6")],
        ("e4 a6 e5 d5 Pxd6 Nf6 Nf3", "Nf3"),
        ("1. e4 -- 2. d4 Z0", "--"),
        ("1. f3 e5 2. g4 Qh4", "Qh4#"),
        ("1. f3 e5 2. g4 Qh4#0-1", "Qh4#"),
        ('[Result "0-0"]\n1. e4 e5 0-0', "e5"),
        ('[Variant "Chess960"][FEN "1r4kr/5p2/8/8/8/8/8/1R4KR w KQkq - 0 1"] O-O O-O-O', "O-O-O"),
        ('[Variant "From Position"][FEN "8/8/8/8/8/8/8/n7 b - - 0 30"] 30... Nb3', "Nb3"),
    ],
)
def test_special_moves(text, last):
    assert read_games(text)[0].moves[-1] == last


@pytest.mark.parametrize(
    ("written", "piece"),
    [(form, "Q") for form in ("=Q", "Q", "q", "=D", "D", "(Q)", "/Q", "=♕", " = Q")]
    + [("=S", "N"), ("P", "N"), ("=T", "R"), ("L", "B")],
)
def test_promotions(written, piece):
    game = read_games(f'[FEN "8/3P4/8/8/8/8/k7/7K w - - 0 1"]\n1. d8{written} Kb2')[0]
    assert game.moves == (f"d8={piece}", "Kb2")
    assert (count_moves(game, "P"), count_moves(game, piece)) == (1, 0)


@pytest.mark.parametrize(
    ("moves", "number", "text", "cause"),
    [
        ("1. e4 e5 2. Nf6 Nc6", 2, "Nf6", "no white knight"),
        ("e4 e5 Nf3 Ke6", 2, "Ke6", "no black king"),
        ("1. e4 e5 2. O-O", 2, "O-O", "cannot castle"),
        ("1. e4 f5 2. Qh5+ Nf6", 2, "Nf6", "in check"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", 3, "a3", "checkmated"),
        ("1. e4 f5 2. Qh5+ -- 3. Qxe8", 3, "Qxe8", "illegal"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", 3, "Nd2", "Nbd2 or Nfd2"),
        ("a4 b5 axb5 a6 bxa6 Bb7 axb7 h6 bxa8", 5, "bxa8", "what the pawn becomes"),
        ("b3 d5 e3 d4 nf3 c5 h3 c4 bxc4", 5, "bxc4", "Bxc4 or bxc4"),
        ("1. e4 e5 2. Xf3 Nc6", 2, "Xf3", "no piece has the letter X"),
        ("1. e4 d5 2. Cxd5", 2, "Cxd5", "no piece has the letter C"),
        ("1. e4 e5 2. Nf3 Sc6 3. Bb5", 2, "Sc6", "is German"),
        ("1. e4 e5 2. Nf9 Nc6", 2, "Nf9", "not a move"),
        ("1. e4 e5 2. N f3 Nc6", 2, "N", "not a move"),
        ("1. e4 e5 2. 3 Nc6", 2, "3", "not a move"),
        ("1. e4 e5 2. Nf3@ Nc6", 2, "Nf3@", "not a move"),
        ("1. e4 e5 2. Nf3 oops 3. Bc4", 2, "oops", "not a move"),
        ("1. e4 e5 2. Nf6 oops", 2, "Nf6", "illegal"),
        ("1. ee ee\n2. Nf3", 1, "ee", "not a move"),
        ("1. e4 % e5\n", 1, "%", "not a move"),
        ("1. e9 e5", 1, "e9", "not a move"),
        ("1. P-K4 P-K4 2. N-KB3 N-QB3 3. B-B4", 1, "P-K4", "not a move"),
        ("1. e4 e5\n[Nf3 is best]\n2. d4", 2, "[Nf3", "not a move"),
        ("1. e4 {good\ne5 2. Nf3 {fine} Nc6 3. Bc4", 1, "{good", "Is a } missing"),
        ("1. e4 e5 {good\n2. Nf3", 2, "{good", "never closed"),
        ("1. e4 e5 (1... c5 2. Nf3", 2, "(", "never closed"),
        ("1. e4 e5 ) 2. Nf3", 2, ")", "never opened"),
        ("1. e4 e5; 2. Nf3\n", 2, "; 2. Nf3", "starts a comment"),
        ("15. Nf3 Nc6", 15, "Nf3", "FEN"),
        ('[FEN "8/8 w"]\n1. e4', None, "8/8 w", "not a position"),
        ('[Variant "Atomic"]\n1. e4', None, "Atomic", "other rules"),
        ("1. e4 " + "(" * (MAX_NESTING + 1) + ")" * (MAX_NESTING + 1), 1, "(", "limit"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("tags", ["", TAGS])
def test_a_fault_is_named_and_the_other_games_stay(tags, moves, number, text, cause):
    games = with_problems(f"{OTHER}{tags}{moves} *\n\n{OTHER}")
    assert [(game.number, game.moves) for game in games] == [(1, ("d4", "d5")), (3, ("d4", "d5"))]
    [problem] = games.problems
    assert (problem.game, problem.move, problem.text) == (2, number, text)
    assert str(problem).startswith("Game 2 (Anna - Ben)" if tags else "Game 2")
    assert cause in str(problem)


@pytest.mark.parametrize("opening", ["{oops", "(1. c4"])
def test_an_unclosed_bracket_does_not_swallow_a_game_without_tags(opening):
    games = with_problems(f"1. e4 {opening} e5 1-0\n\n1. d4 {{fine}} d5 0-1")
    assert [game.moves for game in games] == [("d4", "d5")]


def test_stray_text_under_the_tags_does_not_part_them_from_their_moves():
    assert not with_problems(f"{TAGS}A good game\n{CLEAN}")


def test_moves_after_a_result_do_not_pass_as_two_games():
    assert not with_problems("1. e4 e5 1-0 2. Nf3 Nc6")


def test_the_longest_game_and_the_deepest_variation():
    deep = "(1. d4 " * MAX_NESTING + ")" * MAX_NESTING
    assert moves_of(f"1. e4 {deep} e5") == [("e4", "e5")]
    assert "limit" in str(with_problems("-- " * (MAX_MOVES + 1)).problems[0])


DOUBTFUL = "1. e4 e5 2. Pf3 Pc6 *\n"


def test_p_alone_is_ambiguous_until_the_language_is_given():
    [problem] = with_problems(DOUBTFUL).problems
    assert "move 2: 'Pf3' is ambiguous: it means f3 in English and Nf3 in Dutch" in str(problem)
    assert moves_of(DOUBTFUL, language="nl") == [("e4", "e5", "Nf3", "Nc6")]
    assert moves_of(DOUBTFUL, language="English") == [("e4", "e5", "f3", "c6")]


def test_the_board_can_settle_p():
    assert moves_of("1. Pf3 Pf6 2. Pe5") == [("Nf3", "Nf6", "Ne5")]
    assert moves_of("1. Pe4 Pf6") == [("e4", "f6")]


def test_other_games_settle_p_only_if_they_use_it_and_agree():
    dutch, english = "1. Pf3 e5 2. e3 Lc5 *\n", "1. Pe4 Nf6 *\n"
    assert moves_of(DOUBTFUL + dutch)[0][2] == "Nf3"
    assert moves_of(english + DOUBTFUL)[1][2] == "f3"
    assert with_problems(dutch + DOUBTFUL + english).problems[0].game == 2
    assert with_problems(DOUBTFUL + CLEAN).problems[0].game == 1


def test_each_game_has_its_own_language_unless_one_is_given():
    text = "1. Nf3 *\n1. Sf3 *"
    assert moves_of(text) == [("Nf3",), ("Nf3",)]
    assert "'Sf3' is German" in str(with_problems(text, language="en").problems[0])
    with pytest.raises(ValueError, match="'fr' is not a known language"):
        read_games(text, language="fr")


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        (r'[White "A \"Rook\" \\ B"]', 'A "Rook" \\ B'),
        ('[White "A "Rook" B"]', 'A "Rook" B'),
        ("[White “Anna – 1. e4 {”]", "Anna – 1. e4 {"),
        ('[White "Anna', "Anna"),
        ("[White Anna]", "Anna"),
        ('[White ""]', "?"),
    ],
)
def test_tags(tag, name):
    [game] = read_games(f'[Event "E"]\n\n{tag}\n[Black "Ben"]\n1. e4 *')
    assert (game.white, game.black, game.moves) == (name, "Ben", ("e4",))


def test_games_without_moves_are_games():
    assert moves_of('[Event "A"]\n\n[Event "B"]\n*\n[Event "C"]') == [(), (), ()]


def test_reprs_are_short():
    games = with_problems(f"{TAGS}{CLEAN} 1-0\n1. e5")
    assert repr(games) == "<1 game, and 1 left out: see .problems>"
    assert repr(games[0]) == "<Game 1: Anna - Ben, 7 moves, 1-0>"
    assert repr(read_games("e4")[0]) == "<Game 1: 1 move>"


def test_asking_for_a_game_that_was_left_out_says_why():
    with pytest.raises(IndexError, match="'e5' is illegal"):
        with_problems("1. e5")[0]


def test_many_problems_give_one_short_warning():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        games = read_games("1. e5 *\n" * 100)
    assert len(games.problems) == 100
    assert [len(str(warning.message).splitlines()) for warning in caught] == [7]
