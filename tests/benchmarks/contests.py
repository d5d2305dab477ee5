"""The troubleshooter on real whole programs, whose faulty line is known.

    python -m tests.benchmarks.contests FOLDER [--show]

FOLDER is `Code`, from the GitHub repository appmlk/ConDefects, under CC BY-SA 4.0. It
has wrong programs for AtCoder's contests, each with its author's own mended version and the line
that was changed. These are the easiest problems, and the data's tests are not used: the inputs are
drawn here. An exercise has no known mistakes, and its one solution is another author's.

A program counts if it fails and its mended version passes. None of these problems was used in
building the diagnosis. `contests.json` holds a model's labels, as `students.json` does.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from random import Random

from chesslessons.authoring import ProgramExercise
from chesslessons.checking.judge import judge_source
from tests.benchmarks.students import labelled, report, show

LABELS = Path(__file__).with_suffix(".json")
FILES = ("faultyVersion.py", "correctVersion.py", "faultLocation.txt")
CASES = 150
draw = Random()
n, pick = draw.randint, draw.choice


def text(letters, shortest, longest):
    return "".join(draw.choices(letters, k=n(shortest, longest)))


def some(most, highest):
    return [n(1, highest) for _ in range(n(1, most))]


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
