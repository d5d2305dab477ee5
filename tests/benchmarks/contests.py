"""The troubleshooter on real whole programs, whose faulty line is known.

    python -m tests.benchmarks.contests FOLDER [first | second] [--show]

FOLDER is `Code`, from the GitHub repository appmlk/ConDefects, under CC BY-SA 4.0. It
has wrong programs for AtCoder's contests, each with its author's own mended version and the line
that was changed. These are the easiest problems, and the data's tests are not used: the inputs are
drawn here. An exercise has no known mistakes, and its one solution is another author's.

A program counts if it fails and its mended version passes. The problems are halved by turns. The
first half was used in building the diagnosis, and the second was not.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from chesslessons.authoring import ProgramExercise
from chesslessons.checking.judge import judge_source

CASES = 150
draw = Random()
n, pick = draw.randint, draw.choice


def text(letters, shortest, longest):
    return "".join(draw.choices(letters, k=n(shortest, longest)))


def rising(most, highest):
    return sorted(draw.sample(range(1, highest + 1), n(1, most)))


def some(most, highest):
    return [n(1, highest) for _ in range(n(1, most))]


def near(*numbers):
    return max(1, pick(numbers) + n(-1, 1))


# For each problem, the lines of one input. A tuple or a list is one line.
INPUTS = {
    "abc350_a": lambda: [f"ABC{pick([0, 1, 315, 316, 349, 350, n(0, 999), n(0, 400)]):03}"],
    "abc327_b": lambda: [pick([(a := n(1, 15)) ** a, a**a, a**a + 1, n(1, 10**18)])],
    "abc322_a": lambda: [len(s := text(["A", "B", "C", "ABC"], 3, 6)), s],
    "abc318_a": lambda: [(n(1, 20), n(1, 20), n(1, 6))],
    "abc317_a": lambda: [(len(p := rising(5, 12)) + 1, h := n(1, 9), h + n(1, 13)), [*p, 13]],
    "abc309_a": lambda: [(a := n(1, 8), pick([a + 1, n(a + 1, 9)]))],
    "abc322_b": lambda: [(len(s := text("ab", 1, 2)), len(t := text("ab", 2, 5))), s, t],
    "abc312_a": lambda: [pick([text("ABCDEFG", 3, 3), ("ACEGBDF" * 2)[(a := n(0, 6)) : a + 3]])],
    "abc354_a": lambda: [near(*(2**a for a in range(30)))],
    "abc308_a": lambda: [
        pick([sorted, list])(pick([0, *[25] * 20, 26]) * n(3, 28) for _ in range(8))
    ],
    "abc264_b": lambda: [(n(1, 15), n(1, 15))],
    "abc229_a": lambda: pick([draw.choices(["#.", ".#"], k=2), ["##", text("#.", 2, 2)]]),
    "abc224_a": lambda: [text(["er", "ist", "a", "t"], 0, 3) + pick(["er", "ist"])],
    "abc357_a": lambda: [(len(h := some(5, 6)), n(1, 15)), h],
    "abc356_a": lambda: [(a := n(1, 8), b := n(1, a), n(b, a))],
    "abc349_b": lambda: [text("abcz", 1, 8)],
    "abc323_a": lambda: ["".join(pick("01") + pick("0000000001") for _ in range(8))],
    "abc319_b": lambda: [pick([n(1, 12), n(1, 80)])],
    "abc297_a": lambda: [(len(t := rising(5, 20)), n(1, 4)), t],
    "abc281_b": lambda: [pick("AZQ1") + text("0123456789" * 3 + "A", 5, 7) + pick("AZQ1")],
    "abc240_a": lambda: [(a := n(1, 9), pick([a + 1, n(a + 1, 10)]))],
    "abc238_a": lambda: [n(1, 40)],
    "abc230_a": lambda: [n(1, 54)],
    "abc358_a": lambda: [(pick(["AtCoder", "atcoder", "At", "Land"]), pick(["Land", "land", "L"]))],
    "abc347_a": lambda: [(len(a := rising(6, 20)) + 1, k := n(1, 5)), [*a, 21 * k]],
    "abc328_b": lambda: [len(d := some(pick([12, 25, 100]), pick([30, 100]))), d],
    "abc326_b": lambda: [pick([919, 100, *(n(100, 919) for _ in range(20))])],
    "abc305_a": lambda: [n(0, 100)],
    "abc304_b": lambda: [pick([near(*(10**a for a in range(9))), n(0, 10 ** n(1, 9) - 1)])],
    "abc295_a": lambda: [2, draw.sample(["and", "not", "that", "the", "you", "an", "then"], 2)],
    "abc274_a": lambda: [(a := n(1, 10), n(0, a))],
    "abc263_a": lambda: [draw.sample([1, 13, *draw.choices([1, 13, 1, 13, 7], k=3)], 5)],
    "abc230_b": lambda: [pick([text("oxx", 1, 10), ("oxx" * 4)[(a := n(0, 2)) : a + n(1, 10)]])],
    "abc360_a": lambda: ["".join(draw.sample("RMS", 3))],
    "abc352_a": lambda: [(9, *draw.sample(range(1, 10), 3))],
    "abc345_b": lambda: [pick([n(-30, 30), n(-(10**18), 10**18)])],
    "abc338_a": lambda: [text("AZaz", 1, 1) + text("azbcAZ", 0, 4)],
    "abc327_a": lambda: [len(s := text("abc", 2, 5)), s],
    "abc326_a": lambda: [draw.sample(range(1, 10), 2)],
    "abc321_a": lambda: [pick([n(1, 99), n(1, 999), n(1, 99999)])],
    "abc311_a": lambda: [len(s := text("ABC", 0, 4) + "".join(draw.sample("ABC", 3))), s],
    "abc271_a": lambda: [pick([n(0, 17), n(0, 255)])],
    "abc261_a": lambda: [sorted(draw.sample(range(8), 2)) + sorted(draw.sample(range(8), 2))],
}  # fmt: skip


def cases(problem):
    def written(line):
        return " ".join(map(str, line)) if isinstance(line, list | tuple) else str(line)

    draw.seed(problem)
    return list(dict.fromkeys(tuple(map(written, INPUTS[problem]())) for _ in range(CASES)))


def programs(data, problems):
    """Give each wrong program's folder, with an exercise whose solution is the next author's."""
    for problem in problems:
        folders, inputs = sorted((data / problem / "Python").iterdir()), cases(problem)
        for folder, other in zip(folders, folders[1:] + folders[:1], strict=True):
            solution = (other / "correctVersion.py").read_text(encoding="utf-8")
            fields = {"filename": "main.py", "starter": "", "hints": (), "cases": inputs.copy}
            yield folder, ProgramExercise(id=problem.replace("_", "-"), solution=solution, **fields)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("half", nargs="?", choices=["first", "second"])
    parser.add_argument("--show", action="store_true")
    args = parser.parse_args()
    problems = list(INPUTS)[args.half == "second" :: 2 if args.half else 1]
    counts, seconds = Counter(), []
    for folder, exercise in programs(args.folder, problems):
        wrong, mended, lines = (
            (folder / name).read_text(encoding="utf-8")
            for name in ("faultyVersion.py", "correctVersion.py", "faultLocation.txt")
        )
        start = time.perf_counter()
        verdict = judge_source(exercise, wrong)
        spent = time.perf_counter() - start
        if verdict.passed or not judge_source(exercise, mended).passed:
            counts["do not count"] += 1
            continue
        seconds.append(spent)
        line = verdict.mistake and verdict.excerpt and str(verdict.excerpt[0])
        where = (
            "the changed line" if line in lines.split() else "another line" if line else "no line"
        )
        counts[f"get a cause on {where}"] += 1
        if args.show:
            print(f"=== {exercise.id} {folder.name}: {where}")
            print(
                *(f"{at:2} {text}" for at, text in enumerate(wrong.splitlines(), 1) if text),
                sep="\n",
            )
            print(
                *(f"+  {text}" for text in mended.splitlines() if text not in wrong.splitlines()),
                sep="\n",
            )
            print(verdict.message)
    for what, count in sorted(counts.items()):
        print(f"{count:5} {what}")
    print(f"Median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
