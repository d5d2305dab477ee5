"""Run the benchmarks and print a table: python -m tests.benchmarks [PART ...]"""

import sys
from importlib import import_module

PARTS = [
    "start",
    "course",
    "running",
    "checking",
    "stepper",
    "tours",
    "widgets",
    "games",
    "grading",
    "memory",
    "live",
]


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
    print("| What | Ours | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |")
    for part in parts or PARTS:
        for row in import_module(f"tests.benchmarks.{part}").measure():
            cells = (row.what, row.ours, row.baseline, row.target, "yes" if row.met else "**no**")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
