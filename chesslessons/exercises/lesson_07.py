"""Exercises of lesson 07: splitting a game into moves."""

from random import Random

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises import chess_moves
from chesslessons.exercises.cases import Cases

NOTEBOOK = "07_counting_moves.ipynb"
TITLE = "Counting moves"
NEEDS = ("03b",)

SPLIT_MOVES = ValueExercise(
    id="split-moves",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "Nf3"',
    hints=(
        "`split` cuts the string at its spaces. Write down the list that it gives.",
        "The first item of that list has index 0.",
        "The item is a whole move, and it is a string.",
    ),
    mistakes=(
        Mistake("counted-from-one", "That is index 1. Lists count from 0.", 'prediction = "d5"'),
        Mistake("one-character", "An item of the list is a whole move.", 'prediction = "N"'),
    ),
)

TRACE_MOVES = TraceExercise(
    id="trace-moves",
    code="""\
count = 0
for move in "Bc4 b5 Nb3 Bb7".split():
    first = move[0]
    if first == "B":
        count += 1""",
    watch=("move", "first", "count"),
    hints=(
        "In each round, `move` is the next word. It is a string, and so is `first`.",
        "`first` is only the first character of the move.",
        "A small b does not equal a capital B.",
    ),
    reminders={"count": "Only a move that begins with a capital B is counted."},
)


PLAIN_MOVES = [letter + square for square in SQUARES for letter in ("", *"KQRBN")]

MOVED_PIECE = FunctionExercise(
    id="moved-piece",
    name="moved_piece",
    cases=lambda: [(move,) for move in PLAIN_MOVES],
    forbidden=chess_moves.SHORTCUTS,
    starter="""\
def moved_piece(move):
    if ... in "KQRBN":
        return ...
    return "P\"""",
    solution="""\
def moved_piece(move):
    if move[0] in "KQRBN":
        return move[0]
    return "P\"""",
    hints=(
        "Where in a move does the letter of the piece stand?",
        "It is the first character, so it has index 0.",
        "Both blanks are the same.",
    ),
    mistakes=(
        Mistake(
            "always-pawn",
            'Every move comes out as `"P"`. Only one character of the move can be in `"KQRBN"`.',
            'def moved_piece(move): return "P"',
        ),
        Mistake(
            "b-pawn-as-bishop",
            "A small b is a column, and a capital B is a bishop. Leave the letters as they are.",
            'def moved_piece(m): return m[0].upper() if m[0].upper() in "KQRBN" else "P"',
        ),
        Mistake(
            "whole-move",
            "You return the whole move. Return only its first character.",
            'def moved_piece(move): return move if move[0] in "KQRBN" else "P"',
        ),
    ),
)


MOVES_TO_ROW = FunctionExercise(
    id="moves-to-row",
    name="moves_to_row",
    shuffled=True,
    cases=lambda: [("e4 e5 Qh5", "5"), ("e4 e5 Qh5", "4"), ("Nf3 d5 g3 c6", "3"), ("e4", "8")],
    starter="""\
    for move in words:
    return found
    words = moves.split()
            found.append(move)
def moves_to_row(moves, digit):
        if digit in move:
    found = []""",
    solution="""\
def moves_to_row(moves, digit):
    words = moves.split()
    found = []
    for move in words:
        if digit in move:
            found.append(move)
    return found""",
    hints=(
        "After the `def` line, sort the others into before, inside and after the loop.",
        "Two lines come before the loop. Their own order does not matter.",
        "The `append` belongs under the `if`, and the `return` comes last.",
    ),
)


def _plain_games() -> Cases:
    random = Random(7)
    seeded = [" ".join(random.choices(PLAIN_MOVES, k=length)) for length in range(2, 40)]
    return [(game,) for game in ["e4", "Nf3", "e4 e5", "b4 Bb4", *seeded, "e4 e5 e4"]]


PAWN_MOVES = FunctionExercise(
    id="pawn-moves",
    name="pawn_moves",
    cases=_plain_games,
    forbidden=chess_moves.SHORTCUTS,
    starter="""\
def pawn_moves(moves):
    count = 0
    for move in moves.split():
        if move[0] in "abcdefgh":
            count += 1
    print(count)""",
    solution="""\
def pawn_moves(moves):
    count = 0
    for move in moves.split():
        if move[0] in "abcdefgh":
            count += 1
    return count""",
    other_solutions=(
        """\
def pawn_moves(moves):
    count = 0
    for move in moves.split():
        if move[0].islower():
            count = count + 1
    return count""",
    ),
    hints=(
        'The counting is right. Try `print(pawn_moves("e4 e5"))` in a new cell.',
        "The function shows its answer, but what does it hand back?",
        "Only the last line has to change.",
    ),
)

CHESS_MOVES = chess_moves.EXERCISE

COUNT_TRAP = ValueExercise(
    id="count-trap",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 1",
    hints=(
        "`count` knows nothing about chess. It only looks for a character.",
        "Read the moves one by one, and look for a capital N.",
        "Look at the very last move.",
    ),
    mistakes=(
        Mistake(
            "chess-answer",
            "That is the true number of knight moves. But what does `count` find?",
            "prediction = 0",
        ),
    ),
)

WHITE_MOVES = FunctionExercise(
    id="white-moves",
    name="white_moves",
    extra=True,
    cases=lambda: [("e4 e5 Qh5",), *_plain_games(), ("Nf3 d5 g3 Nf3",)],
    starter="""\
def white_moves(moves):
    return ...""",
    solution="""\
def white_moves(moves):
    words = moves.split()
    found = []
    for index in range(len(words)):
        if index % 2 == 0:
            found.append(words[index])
    return found""",
    hints=(
        "Split the game first, and keep the list in a variable.",
        "A range with the length of that list as its argument gives all its indexes.",
        "When an index is even, append the item that has this index.",
    ),
    mistakes=(
        Mistake(
            "black-moves",
            "Those are Black's moves. White's first move has index 0, which is even.",
            "def white_moves(moves): return moves.split()[1::2]",
        ),
        Mistake(
            "indexes-collected",
            "Those are the right indexes. Collect the item that has each of them.",
            "def white_moves(moves): return list(range(0, len(moves.split()), 2))",
        ),
        Mistake(
            "not-split",
            "These are characters, and not moves. Split the string first, and take the indexes "
            "of that list.",
            "def white_moves(moves): return list(moves[::2])",
        ),
    ),
)

_TEXTS = ["a cat sat on the sofa", "hello", "to be or not to be", "", "programs  are fun"]

COUNT_LONG_WORDS = FunctionExercise(
    id="count-long-words",
    name="count_long_words",
    extra=True,
    cases=lambda: [(text, shortest) for text in _TEXTS for shortest in (3, 1, 2, 4, 5, 6)],
    starter="""\
def count_long_words(text, shortest):
    return ...""",
    solution="""\
def count_long_words(text, shortest):
    count = 0
    for word in text.split():
        if len(word) >= shortest:
            count += 1
    return count""",
    hints=(
        "Loop over the words, and not over the characters.",
        "`len` gives the number of characters in a word.",
        "A word of exactly `shortest` characters counts too.",
    ),
    mistakes=(
        Mistake(
            "exact-length-left-out",
            "A word of exactly that length counts too. `>=` means 'at least'.",
            "def count_long_words(text, n): return sum(len(word) > n for word in text.split())",
        ),
    ),
)


def _written_games() -> Cases:
    """Games with one complication each, then seeded ones with all of them."""
    games = ["1. e4", "1. Nf3", "1.Nf3", "1.e4 e5", "1. O-O", "1.O-O-O", "1. e8=Q", "1... Nf6"]
    random = Random(7)
    special = ["O-O", "O-O-O", "O-O+", "e8=Q", "bxa1=N+", "c1=R", "g8=B", "Nbd7", "Bxb5+", "bxc6"]
    for turns in range(2, 26):
        moves = random.choices([*random.sample(PLAIN_MOVES, 20), *special], k=2 * turns)
        gap = random.choice(("", " "))
        numbered = [f"{n + 1}.{gap}{moves[2 * n]} {moves[2 * n + 1]}" for n in range(turns)]
        games.append(" ".join(numbered) + random.choice(("", " 1-0", " 0-1", " 1/2-1/2")))
    games += ["1.e4 e5\n2.Nf3 d6", "\n1.d4\nNf6\n", "9.O-O-O+ Kc7", "9.R1e2 O-O#", "9.axb8=Q#"]
    games += ["99.Kb1 Ra3 100.Nf3 h2 101. Be4 h1=Q", "Nf3 d5 O-O"]
    return [(game, piece) for game in games for piece in "KQRBNP"]


_FIRST_LETTERS = """\
def real_moves(game, piece):
    letters = {"P": "abcdefgh", "K": "%s"}.get(piece, piece)
    return sum(word[0] in letters for word in %s.split())"""

REAL_MOVES = FunctionExercise(
    id="real-moves",
    name="real_moves",
    extra=True,
    cases=_written_games,
    forbidden=chess_moves.SHORTCUTS,
    starter="""\
def real_moves(game, piece):
    return ...""",
    solution="""\
def real_moves(game, piece):
    count = 0
    for word in game.replace(".", " ").split():
        letter = word[0]
        if letter == "O":
            letter = "K"
        elif letter in "abcdefgh":
            letter = "P"
        if letter == piece:
            count += 1
    return count""",
    hints=(
        "Replace each full stop with a space before you split. Then each number is a word.",
        "Look only at the first character of each word. That deals with promotion too.",
        "An O means the king, a letter from a to h means a pawn, and a digit means no move at all.",
    ),
    mistakes=(
        Mistake(
            "castling-missed",
            "Castling is not counted. O-O and O-O-O are one king move each.",
            _FIRST_LETTERS % ("K", 'game.replace(".", " ")'),
        ),
        Mistake(
            "number-hides-move",
            "You miss a move that sticks to its number: the word 1.Nf3 begins with a digit.",
            _FIRST_LETTERS % ("KO", "game"),
        ),
        Mistake(
            "numbers-as-pawns",
            "You count a move number or a result as a pawn move. "
            "A pawn move begins with a letter from a to h.",
            _FIRST_LETTERS.replace("abcdefgh", "abcdefgh0123456789")
            % ("KO", 'game.replace(".", " ")'),
        ),
        Mistake(
            "all-else-a-pawn",
            "Every word that does not begin with a piece's letter counts as a pawn move. But that "
            "includes move numbers, results and castling.",
            _FIRST_LETTERS.replace("abcdefgh", "abcdefgh0123456789O")
            % ("K", 'game.replace(".", " ")'),
        ),
        Mistake(
            "letters-counted",
            "You count letters anywhere in the text. A pawn has no letter, and the Q in e8=Q is "
            "not a queen move. Look at how each move begins.",
            "def real_moves(game, piece): return game.count(piece)",
        ),
    ),
)
