"""The troubleshooter on real whole programs, whose faulty line is known.

    python -m tests.benchmarks.contests FOLDER [--show]

FOLDER is `Code`, from the GitHub repository appmlk/ConDefects, under CC BY-SA 4.0. It
has wrong programs for AtCoder's contests, each with its author's own mended version and the line
that was changed. These are the easiest problems, and the data's tests are not used: the inputs are
drawn here. An exercise has no known mistakes, and its one solution is another author's.

A program counts if it fails and its mended version passes. `contests.json` holds a model's labels,
as `students.json` does.
"""

import argparse
import json
import time
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

from chesslessons.authoring import ProgramExercise
from lessontutor.checking.judge import judge_source
from tests.benchmarks.students import labelled, report, show

LABELS = Path(__file__).with_suffix(".json")
FILES = ("faultyVersion.py", "correctVersion.py", "faultLocation.txt")
CASES = 150
PLAYERS = "tourist ksun48 Benq Um_nik apiad Stonefeang ecnerwala mnbvmar newbiedmy semiexp"
draw = Random()
n, pick = draw.randint, draw.choice


def text(letters, shortest, longest):
    return "".join(draw.choices(letters, k=n(shortest, longest)))


def some(most, highest):
    return [n(1, highest) for _ in range(n(1, most))]


def rows(count, length, low, high):
    return [[n(low, high) for _ in range(length)] for _ in range(count)]


def results(size, mark):
    """The table of a tournament. `mark` gives two players' letters for their one game."""
    table = [["-"] * size for _ in range(size)]
    for one, other in combinations(range(size), 2):
        table[one][other], table[other][one] = mark()
    return [size, *map("".join, table)]


def wins(size):
    pairs = list(combinations(draw.sample(range(1, size + 1), size), 2))
    return [(size, len(known := draw.sample(pairs, n(0, len(pairs))))), *known]


def counted_set(highest):
    return [size := n(1, highest), *sorted(draw.sample(range(1, highest + 1), size))]


# For each problem, the lines of one input. A tuple or a list is one line.
INPUTS = {
    "abc226_a": lambda: [f"{n(0, 99)}.{pick([0, 499, 500, n(0, 999)]):03}"],
    "abc232_b": lambda: [s := text("abcyz", 1, 3), text("abcyz", len(s), len(s))],
    "abc235_b": lambda: [len(h := [*some(5, 6), n(1, 6)]), h],
    "abc237_a": lambda: [pick([-1, 1]) * pick([2**31 + n(-2, 2), n(0, 2**33)])],
    "abc249_a": lambda: [[*(n(1, 5) for _ in range(6)), n(1, 20)]],
    "abc251_b": lambda: [(len(a := some(5, 8)), n(1, 15)), a],
    "abc257_a": lambda: [(a := n(1, 5), n(1, 26 * a))],
    "abc258_a": lambda: [n(0, 100)],
    "abc264_a": lambda: [(a := n(1, 7), n(a, 7))],
    "abc267_b": lambda: [text("0001", 1, 1) + text("01", 9, 9)],
    "abc270_b": lambda: [draw.sample([-9, -5, -2, -1, 1, 3, 4, 8], 3)],
    "abc273_b": lambda: [(pick([n(0, 999), 5 * n(0, 999), n(0, 10**15 - 1)]), n(1, 5))],
    "abc276_a": lambda: [text("abc", 1, 5)],
    "abc278_b": lambda: [(n(0, 23), n(0, 59))],
    "abc279_a": lambda: [text("vw", 1, 6)],
    "abc283_a": lambda: [(n(1, 9), n(1, 9))],
    "abc287_a": lambda: [a := pick([1, 3, 5]), *draw.choices(["For", "Against"], k=a)],
    "abc301_a": lambda: [len(s := text("TA", 1, 6)), s],
    "abc302_a": lambda: [(n(1, pick([20, 10**18])), n(1, 9))],
    "abc310_a": lambda: [(len(d := some(4, 9)), p := n(2, 15), n(1, p - 1)), d],
    "abc313_a": lambda: [len(p := some(4, 6)), p],
    "abc314_a": lambda: [n(1, 100)],
    "abc315_b": lambda: [len(d := [2 * a for a in some(4, 4)]) + 1, [*d, pick([1, 3, 9])]],
    "abc320_b": lambda: [text("ABC", 2, 7)],
    "abc324_b": lambda: [2 ** n(0, 20) * 3 ** n(0, 20) * pick([1, 1, 5, 7])],
    "abc329_a": lambda: [text("ABZ", 2, 5)],
    "abc331_a": lambda: [(m := n(2, 4), d := n(2, 4)), (n(1000, 9000), n(1, m), n(1, d))],
    "abc333_b": lambda: ["".join(draw.sample("ABCDE", 2)) for _ in range(2)],
    "abc336_a": lambda: [n(1, 20)],
    "abc337_a": lambda: [a := n(1, 3), *((n(0, 4), n(0, 4)) for _ in range(a))],
    "abc340_a": lambda: [(a := n(1, 9), a + n(0, 4) * (d := n(1, 5)), d)],
    "abc342_a": lambda: ["".join(draw.sample(s := pick("az") + pick("bc") * n(2, 4), len(s)))],
    "abc346_b": lambda: [(a := n(1, 16), max(0, a * 5 // 7 + n(-2, 2)))],
    "abc348_a": lambda: [n(1, 20)],
    "abc353_a": lambda: [len(h := some(5, 6)), h],
    "abc355_b": lambda: [(a := n(1, 3), 5 - a), (c := draw.sample(range(1, 10), 5))[:a], c[a:]],
    "abc223_a": lambda: [pick([100 * n(0, 10), 10 * n(0, 100), n(0, 1000)])],
    "abc223_b": lambda: [text("abz", 1, 5)],
    "abc224_b": lambda: [(h := n(2, 3), w := n(2, 3)), *rows(h, w, 1, 3)],
    "abc225_a": lambda: [text("abcd", 3, 3)],
    "abc245_b": lambda: [len(a := [v - 1 for v in some(5, 4)]), a],
    "abc247_b": lambda: [a := n(2, 3), *(draw.choices("abcde", k=2) for _ in range(a))],
    "abc256_b": lambda: [len(a := some(5, 4)), a],
    "abc261_b": lambda: results(n(2, 3), lambda: pick(["WL", "LW", "DD", text("WLD", 2, 2)])),
    "abc265_b": lambda: [(4, 1, n(1, 9)), *rows(1, 3, 1, 4), (n(2, 3), n(1, 5))],
    "abc269_a": lambda: rows(1, 4, -9, 9),
    "abc275_b": lambda: [[*(a := rows(1, 3, 1, pick([9, 10**18]))[0]), *(n(0, v) for v in a)]],
    "abc277_b": lambda: [a := n(1, 3), *(pick("HHDSC3") + pick("AA29TJQK1H") for _ in range(a))],
    "abc278_a": lambda: [(len(a := some(5, 9)), n(1, 7)), a],
    "abc282_a": lambda: [n(1, 26)],
    "abc285_a": lambda: [(a := n(1, 14), n(a + 1, 15))],
    "abc290_b": lambda: [
        (len(s := text("ox", 0, 5) + "o" + text("x", 0, 1)), n(1, s.count("o"))),
        s,
    ],
    "abc294_b": lambda: [(h := n(1, 3), w := n(1, 3)), *rows(h, w, 0, pick([2, 26]))],
    "abc297_b": lambda: ["".join(draw.sample("KQRRBBNN", 8))],
    "abc298_b": lambda: [a := n(1, 3), *rows(2 * a, a, 0, 1)],
    "abc301_b": lambda: [a := n(2, 4), draw.sample(range(1, 8), a)],
    "abc306_b": lambda: rows(1, 64, 0, 1),
    "abc307_a": lambda: [a := n(1, 3), *rows(1, 7 * a, 0, 9)],
    "abc310_b": lambda: [(a := n(2, 3), 3), *([n(1, 3), *counted_set(3)] for _ in range(a))],
    "abc313_b": lambda: wins(n(2, 4)),
    "abc315_a": lambda: [text("aeioubx", 0, 4) + "c" + text("aeiouz", 0, 2)],
    "abc319_a": lambda: [pick(PLAYERS.split())],
    "abc321_b": lambda: [(a := n(3, 5), n(0, 100 * (a - 2))), *rows(1, a - 1, 0, 100)],
    "abc323_b": lambda: results(n(2, 5), lambda: pick(["ox", "xo"])),
    "abc325_a": lambda: [(pick("AK") + text("ab", 0, 3), pick("BZ") + text("ab", 0, 3))],
    "abc325_b": lambda: [a := n(1, 4), *((n(1, 9), n(0, 23)) for _ in range(a))],
    "abc328_a": lambda: [(len(a := some(5, 6)), n(1, 6)), a],
    "abc330_b": lambda: [(len(a := some(4, 9)), low := n(1, 6), n(low, 8)), a],
    "abc331_b": lambda: [(n(1, 30), *rows(1, 3, 1, 20)[0])],
    "abc332_a": lambda: [(a := n(1, 3), n(1, 12), n(1, 9)), *rows(a, 2, 1, 3)],
    "abc335_b": lambda: [n(0, 8)],
    "abc337_b": lambda: ["".join(pick([sorted, list])(text("ABC", 1, 5)))],
    "abc340_b": lambda: [4, (1, n(1, 9)), (1, n(1, 9)), (n(1, 2), n(1, 2)), (2, n(1, 2))],
    "abc344_b": lambda: [*some(4, 9)[1:], 0],
    "abc348_b": lambda: [a := n(2, 4), *draw.sample(list(product(range(-2, 3), repeat=2)), a)],
    "abc352_b": lambda: [s := text("abc", 1, 3), "".join(text("xy", 0, 2) + c for c in s)],
    "abc356_b": lambda: [(a := n(1, 3), b := n(1, 3)), *rows(1, b, 0, 5), *rows(a, b, 0, 3)],
    "abc357_b": lambda: [text("abXY", a := pick([1, 3, 5]), a)],
    "abc358_b": lambda: [(a := n(1, 4), n(1, 4)), sorted(draw.sample(range(12), a))],
    "abc359_b": lambda: [a := n(2, 4), draw.sample([*range(1, a + 1)] * 2, 2 * a)],
}


def cases(problem):
    def written(line):
        return " ".join(map(str, line)) if isinstance(line, list | tuple) else str(line)

    draw.seed(problem)
    return list(dict.fromkeys(tuple(map(written, INPUTS[problem]())) for _ in range(CASES)))


def programs(data):
    """Give each wrong program's folder, with an exercise whose solution is the next author's."""
    for problem in INPUTS:
        folders, inputs = sorted((data / problem / "Python").iterdir()), cases(problem)
        for folder, other in zip(folders, folders[1:] + folders[:1], strict=True):
            solution = (other / "correctVersion.py").read_text(encoding="utf-8")
            fields = {"filename": "main.py", "starter": "", "hints": (), "cases": inputs.copy}
            yield folder, ProgramExercise(id=problem.replace("_", "-"), solution=solution, **fields)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true")
    args = parser.parse_args()
    labels = json.loads(LABELS.read_text()) if LABELS.exists() else {}
    counts, seconds = Counter(), []
    for folder, exercise in programs(args.folder):
        wrong, mended, changed = ((folder / name).read_text(encoding="utf-8") for name in FILES)
        start = time.perf_counter()
        verdict = judge_source(exercise, wrong)
        spent = time.perf_counter() - start
        if verdict.passed or not judge_source(exercise, mended).passed:
            counts["do not count"] += 1
            continue
        seconds.append(spent)
        line = verdict.mistake and verdict.excerpt and str(verdict.excerpt[0])
        where = "the changed" if line in changed.split() else "another" if line else "no"
        counts[f"get a cause on {where} line"] += 1
        if folder.name in labels:
            counts[labelled(labels[folder.name], verdict.message)] += 1
        if args.show:
            show(f"{exercise.id} {folder.name}", wrong, verdict.message)
            for new in (line for line in mended.splitlines() if line not in wrong.splitlines()):
                print("+ ", new)
    report(counts, seconds)


if __name__ == "__main__":
    main()
