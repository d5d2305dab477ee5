"""Grading a class, beside otter-grader.

Ours: the whole `chesslessons grade` command, start-up included, on a Moodle zip of model-written
`knight-move` programs. No two files are the same. A third are wrong, each with one of
the ten slips below, and those also get their diagnosis. Memory is the peak resident size of
the command and all its children, sampled every 50 ms, for 30 and for 300 hand-ins.

running.py grades Homework 5 in this way, with a worksheet. Each student hands in two files, under
names that do not say which is which, and a third of the files of each part are wrong.

Baseline: `otter run`, its way to grade without Docker, on scripts (its lightest kind of hand-in)
that define the same rule as a function, tested on the same 4,096 pairs. It gets as many processes
at once as we do. uv installs it in a temporary environment, so this needs the network.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.row import Row

CLASS, SMALL_CLASS, OTTER_CLASS = 300, 30, 12
OTTER = ("otter-grader>=6", "ipykernel")
PROGRAM = """\
start = input()
end = input()
across = abs(ord(start[0]) - ord(end[0]))
up = abs(int(start[1]) - int(end[1]))
if across == 1 and up == 2 or across == 2 and up == 1:
    print(f"a knight can jump from {start} to {end}")
else:
    print(f"a knight cannot jump from {start} to {end}")
"""
SLIPS = (
    ("across == 1 and up == 2 or across == 2 and up == 1", "across + up == 3"),
    (" or across == 2 and up == 1", ""),
    ("abs", ""),
    (" and ", " or "),
    ("int(", "("),
    ("cannot", "can not"),
    ('f"', '"'),
    ("else:", "else"),
    ("end[0]", "edn[0]"),
    ("else:", "while True:"),
)
COUNT = """\
def chessMoves(moves, piece):
    total = 0
    for move in moves.split():
        if move[0] == piece:
            total += 1
    return total

piece = input("Please select a chess piece: ")
total = chessMoves("e4 e5 Qh5 Nc6 Bc4 Nf6 Qf7", piece)
print(f"There were {total} moves made with {piece}.")
"""
COUNT_SLIPS = (
    ("move[0]", "move[1]"),
    ("move[0]", "move"),
    ("total = 0", "total = 1"),
    ("+= 1", "=+ 1"),
    ("    return", "        return"),
    ("return total", "print(total)"),
    ("were", "are"),
    ("piece):", "piece)"),
    ("split()", "split"),
    ("if move", "while move"),
)
CAT = """\
line = input()
clean = ""
for letter in line:
    if not letter.isnumeric():
        clean += letter
print(clean.title())
"""
CAT_SLIPS = (
    ("not ", ""),
    ("title", "capitalize"),
    ("title()", "title"),
    ("not letter.isnumeric", "letter.isalpha"),
    ("+=", "="),
    ("print(", "print('Result:', "),
    ("print", "    print"),
    ("line:", "line"),
    ("clean.", "claen."),
    ("if not", "while not"),
)
FILE_NAMES = (
    ("hw5_1.py", "hw5_2.py"),
    ("solution (1).py", "solution.py"),
    ("chess_moves.py", "string_correction.py"),
    ("hw5_2.py", "hw5_1.py"),
)
ASSIGNMENTS = {
    "knight-move": [(PROGRAM, SLIPS)],
    "homework-5": [(COUNT, COUNT_SLIPS), (CAT, CAT_SLIPS)],
}
FUNCTION = """\
def can_jump(a, b):
    return abs(ord(a[0]) - ord(b[0])) {} abs(int(a[1]) - int(b[1])) == {}
"""
OTTER_TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = "jump"
points = 1

@test_case()
def test_all_pairs(can_jump):
    squares = [(x, y, "abcdefgh"[x] + str(y + 1)) for x in range(8) for y in range(8)]
    for x, y, a in squares:
        for u, v, b in squares:
            assert can_jump(a, b) == ({abs(x - u), abs(y - v)} == {1, 2}), (a, b)
"""


def is_wrong(number):
    return number % 3 == 0


def grade(folder, name, size):
    """Seconds and peak megabytes for a class of this size."""
    parts, expected = ASSIGNMENTS[name], []
    sheet = ["Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments"]
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(size):
            sheet.append(f"Participant {number},Student {number:03},,10.00,-,")
            for part, (right, slips) in enumerate(parts):
                slip = slips[number // 3 % len(slips)]
                code = right.replace(*slip) if is_wrong(number + part) else right
                file = FILE_NAMES[number % len(FILE_NAMES)][part] if parts[1:] else "solution.py"
                path = f"Student {number:03}_{number}_assignsubmission_file/{file}"
                archive.writestr(path, f"student = {number}\n{code}")
                expected.append((file, "failed" if is_wrong(number + part) else "passed"))
    (folder / "sheet.csv").write_text("\n".join(sheet), encoding="utf-8")
    command = [sys.executable, "-m", "chesslessons", "grade", name, "class.zip"]
    command += ["--worksheet", "sheet.csv"]
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            # For a moment, a new child is the command's twin and reports the command's memory.
            others = [one for one in process.children(recursive=True) if one.cmdline() != command]
            peak = max(peak, sum(member.memory_info().rss for member in (process, *others)))
        time.sleep(0.05)
    seconds = time.perf_counter() - began
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["file"], row["status"]) for row in csv.DictReader(file)] == expected
    return seconds, peak / 1e6


def otter(folder):
    """Its version, and its seconds for each hand-in."""
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, "env"], cwd=folder, check=True)
    install = ["uv", "pip", "install", "-q", "--compile-bytecode", "-p", "env", *OTTER]
    subprocess.run(install, cwd=folder, check=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    settings = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

    def run(*words):
        command = [programs / "otter", *words]
        done = subprocess.run(command, cwd=folder, env=settings, check=True, capture_output=True)
        return done.stdout.decode()

    def run_one(number):
        own = folder / str(number)
        own.mkdir()
        rule = FUNCTION.format(*(("+", 3) if is_wrong(number) else ("*", 2)))
        (own / "solution.py").write_text(rule, encoding="utf-8")
        run("run", "-a", "autograder.zip", "-o", own, own / "solution.py")
        tests = json.loads((own / "results.json").read_text(encoding="utf-8"))["tests"]
        assert sum(test.get("score", 0) for test in tests) == (0 if is_wrong(number) else 1)

    (folder / "tests").mkdir()
    (folder / "tests" / "jump.py").write_text(OTTER_TEST, encoding="utf-8")
    run("generate")
    run_one(OTTER_CLASS)  # Warms its caches, and is not timed.
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run_one, range(OTTER_CLASS)))
    seconds = (time.perf_counter() - began) / OTTER_CLASS
    return re.search(r"v(\d[\d.]+)", run("--version"))[1], seconds


def flat_memory(name, small_peak, peak):
    return Row(
        f"Peak memory grading {name} for {CLASS} students",
        f"{peak:.0f} MB",
        f"{small_peak:.0f} MB ({SMALL_CLASS} students)",
        "flat: at most a quarter more",
        peak <= 1.25 * small_peak,
    )


def beside_otter(folder):
    _, small_peak = grade(folder, "knight-move", SMALL_CLASS)
    seconds, peak = grade(folder, "knight-move", CLASS)
    version, theirs = otter(folder)
    ours = seconds / CLASS
    return [
        Row(
            f"Grade {CLASS} hand-ins of knight-move, a third wrong",
            f"{seconds:.1f} s",
            f"{theirs * CLASS:.0f} s (otter-grader {version}, scaled up from {OTTER_CLASS})",
            "under 60 s",
            seconds < 60,
        ),
        Row(
            "Grading time for each hand-in",
            f"{ours * 1000:.0f} ms, {theirs / ours:.1f} times as fast",
            f"{theirs * 1000:.0f} ms (otter-grader {version})",
            "5 times as fast",
            theirs >= 5 * ours,
        ),
        flat_memory("knight-move", small_peak, peak),
    ]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        return beside_otter(Path(name))
