"""Reading and counting games, beside python-chess's own reader.

The file holds 2,000 different random legal games of up to 80 moves, written by python-chess.
Ours is `read_games` and then `count_moves` for all six pieces, with its caches emptied first. The
baseline only calls `chess.pgn.read_game` until the file ends, and keeps nothing. The two take
turns, and each one's best CPU time of three counts.

Growth compares the first 500 games with all 2,000, in CPU time and in the peak of `tracemalloc`.
The refusals are of a file one byte over the size limit, and of a million nested variations.
"""

import tempfile
import time
import tracemalloc
import warnings
from contextlib import suppress
from pathlib import Path

import chess.pgn

from chesslessons.games import count_moves, notation, read_games
from chesslessons.games.source import MAX_SIZE
from tests.benchmarks.row import Row
from tests.games.generated import as_pgn, random_game

GAMES = 2000


def ours(path):
    for function in vars(notation).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
    games = read_games(path)
    return sum(count_moves(games, piece) for piece in "KQRBNP")


def baseline(path):
    with path.open(encoding="utf-8") as file:
        while chess.pgn.read_game(file):
            pass


def refuse(path):
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        assert not read_games(path)


def seconds(read, path):
    start = time.process_time()
    read(path)
    return time.process_time() - start


def megabytes(path):
    tracemalloc.start()
    ours(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure() -> list[Row]:
    games = [random_game(seed) for seed in range(GAMES)]
    moves = sum(game.end().ply() for game in games)
    texts = [as_pgn(games), as_pgn(games[: GAMES // 4]), " " * (MAX_SIZE + 1), "e4 " + "(" * 10**6]
    del games  # The garbage collector would otherwise walk through them during the timing.
    with tempfile.TemporaryDirectory() as folder:
        whole, quarter, *beyond = paths = [Path(folder, f"{n}.pgn") for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        assert ours(whole) == moves
        runs = [(ours, whole), (baseline, whole), (ours, quarter)]
        rounds = [[seconds(*run) for run in runs] for _ in range(3)]
        mine, theirs, short = map(min, zip(*rounds, strict=True))
        large, small = megabytes(whole), megabytes(quarter)
        refusal = max(seconds(refuse, path) for path in beyond)
    return [
        Row("Read and count 2,000 games", f"{mine:.2f} s",
            f"{theirs:.2f} s (python-chess's read_game loop)", "no slower", mine <= theirs),
        Row("Time for 4 times the games", f"{mine / short:.1f} times",
            f"{short:.2f} s for 500 games", "at most 5 times", mine <= 5 * short),
        Row("Memory for 4 times the games", f"{large / small:.1f} times ({large:.1f} MB)",
            f"{small:.1f} MB for 500 games", "at most 5 times", large <= 5 * small),
        Row("Refuse a file beyond a limit", f"{refusal:.2f} s", "none", "under 1 s", refusal < 1),
    ]  # fmt: skip
