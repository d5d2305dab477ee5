"""The troubleshooter on real students' programs.

    python -m tests.benchmarks.students FOLDER [QUESTION ...] [--sample N] [--show]

FOLDER is `data`, from `data.zip` in the GitHub repository githubhuyang/refactory (Hu, Ahmed,
Mechtaev, Leong and Roychoudhury, ASE 2019). Each question becomes an exercise as a teacher would
write it: the data's one reference solution and its tests, with no known mistakes.

It counts verdicts and causes, and times each wrong program from source to message, in a warm
process. Whether a message is true and useful takes a reader: `--show` prints it by its program.
`students.json` holds a model's labels for `4 5 --skip 260 --sample 205`, each with a fingerprint of
the message that was read. A label counts only while its message is the same. The 260 programs that
are skipped were used in building the diagnosis, as were questions 1 to 3 and six of the sample.
"""

import argparse
import ast
import hashlib
import json
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from chesslessons.authoring import FunctionExercise, Part
from lessontutor.checking.judge import judge_source

LABELS = Path(__file__).with_suffix(".json")


def question(folder):
    """Make the exercise of one question. The last function that it tests is the main one."""
    code = folder / "code"
    given = "".join(path.read_text() for path in code.glob("global.py"))
    solution = (code / "reference" / "reference.py").read_text()
    names, cases = {}, {}
    exec(given, names)
    for path in sorted((folder / "ans").glob("input_*.txt")):
        call = ast.parse(path.read_text().strip(), mode="eval").body
        case = tuple(eval(ast.unparse(argument), names) for argument in call.args)
        cases.setdefault(call.func.id, []).append(case)
    order = [node.name for node in ast.parse(solution).body if getattr(node, "name", "") in cases]
    *parts, main = (
        {"name": name, "cases": cases[name].copy, "may_change_arguments": True} for name in order
    )
    return FunctionExercise(
        id=folder.name.replace("_", "-"),
        starter="",
        solution=solution,
        hints=(),
        given=given,
        parts=[Part(**part) for part in parts],
        **main,
    )


def programs(data, numbers, label):
    """List (question number, path) for the programs that the data calls `label`."""
    folders = {number: data / f"question_{number}" / "code" / label for number in numbers}
    return [(number, path) for number in numbers for path in sorted(folders[number].glob("*.py"))]


def fingerprint(message):
    return hashlib.sha256(message.encode()).hexdigest()[:8]


def labelled(entry, message):
    read, label = entry.split()
    return f"labelled {label}" if read == fingerprint(message) else "changed since their label"


def show(name, source, message):
    print(f"=== {name} {fingerprint(message)}")
    print(*(f"{n:2} {line}" for n, line in enumerate(source.splitlines(), 1)), message, sep="\n")


def report(counts, seconds):
    for what, count in sorted(counts.items()):
        print(f"{count:5} {what}")
    slow = sum(each > 1.5 for each in seconds)
    print(f"Median {median(seconds):.2f} s, slowest {max(seconds):.2f} s, {slow} over 1.5 s")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("questions", type=int, nargs="*", default=[1, 2, 3, 4, 5])
    parser.add_argument("--sample", type=int, help="a seeded sample of the wrong programs only")
    parser.add_argument("--skip", type=int, default=0, help="draw the sample after so many others")
    parser.add_argument("--show", action="store_true")
    args = parser.parse_args()
    exercises = {n: question(args.folder / f"question_{n}") for n in args.questions}
    wrong, right = (programs(args.folder, args.questions, each) for each in ("wrong", "correct"))
    if args.sample:
        wrong, right = Random(0).sample(wrong, len(wrong))[args.skip :][: args.sample], []
    labels = json.loads(LABELS.read_text()) if LABELS.exists() else {}
    counts, seconds = Counter(), []
    for number, path in wrong:
        source = path.read_text()
        start = time.perf_counter()
        verdict = judge_source(exercises[number], source)
        seconds.append(time.perf_counter() - start)
        kind = "pass" if verdict.passed else "get a cause" if verdict.mistake else "get no cause"
        counts[f"wrong programs that {kind}"] += 1
        if verdict.passed:
            print("Passes:", path.name)
        if args.sample and path.stem in labels:
            counts[labelled(labels[path.stem], verdict.message)] += 1
        if args.show:
            show(path.stem, source, verdict.message)
    for number, path in right:
        verdict = judge_source(exercises[number], path.read_bytes())
        counts[f"right programs that {'pass' if verdict.passed else 'fail'}"] += 1
        if not verdict.passed:
            print("Fails:", path.name, verdict.message)
    report(counts, seconds)


if __name__ == "__main__":
    main()
