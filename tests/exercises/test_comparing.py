"""The helpers of lessons 07 and 09 that run the learner's own code beside ours."""

from itertools import count

import pytest

from chesslessons import compare_counts, compare_solvers, watch_solver
from chesslessons.exercises import compare, solvers
from chesslessons.exercises.course import COURSE
from chesslessons.exercises.lesson_09 import BACKTRACK
from chesslessons.exercises.lesson_09b import WARNSDORFF


@pytest.fixture
def written(tmp_path):
    """Define a function in a script of its own, where its text can be found."""
    numbers = count()

    def define(code, name="search", given=BACKTRACK.given):
        script = tmp_path / f"script_{next(numbers)}.py"
        script.write_text(f"{given}\n{code}", encoding="utf-8")
        names = {}
        exec(compile(script.read_bytes(), script, "exec"), names)
        return names[name]

    return define


@pytest.fixture
def solver(written):
    def define(exercise, old="", new=""):
        return written(exercise.solution.replace(old, new), exercise.name, exercise.given)

    return define


def test_the_learners_counts_stand_beside_the_right_ones(tmp_path, capsys):
    file = tmp_path / "chess_moves.py"
    file.write_text(COURSE.find("chess-moves").solution, encoding="utf-8")
    compare_counts(file, "1.Nf3 Nf6 2.g3 g6\n3.Bg2 Bg7 4.O-O")
    shown = " ".join(capsys.readouterr().out.split())
    assert "king 0 1 queen 0 0 rook 0 0 bishop 1 2 knight 1 2" in shown
    assert "differ for: king, bishop, knight" in shown


@pytest.mark.parametrize("text", [None, COURSE.find("chess-moves").starter, "def chessMoves(:"])
def test_our_solution_counts_until_the_learners_does(tmp_path, capsys, text):
    file = tmp_path / "chess_moves.py"
    if text:
        file.write_text(text, encoding="utf-8")
    compare_counts(file, "1.Nf3 Nf6")
    shown = " ".join(capsys.readouterr().out.split())
    assert "You see the course's own here. piece our solution right count" in shown
    assert "knight 1 2 The counts differ for: knight." in shown


@pytest.mark.slow
def test_the_chart_counts_the_learners_calls(solver, capsys):
    backwards = solver(BACKTRACK, "free_moves(path, size)", "free_moves(path, size)[::-1]")
    alt = compare_solvers(backwards, solver(WARNSDORFF)).alt
    assert "6×6 from a1: warnsdorff: 36" in alt
    assert alt != compare_solvers(solver(BACKTRACK), solver(WARNSDORFF)).alt
    assert "course's own" not in capsys.readouterr().out


def test_a_search_that_gives_up_is_not_charted_as_a_quick_one(solver):
    quitter = solver(BACKTRACK, "if tour is not None", "if True")
    assert "5×5 from a1: backtrack (no tour)" in compare_solvers(quitter, solver(WARNSDORFF)).alt


@pytest.mark.parametrize(
    ("new", "says"),
    [
        ("while size: pass", "does not finish"),
        ("return", "never calls itself"),
        ("size / 0", "zero"),
    ],
)
def test_the_courses_search_stands_in_and_says_why(new, says, solver, capsys):
    watch_solver(solver(BACKTRACK, "    if len(path)", f"    {new}\n    if len(path)"))
    said = capsys.readouterr().out
    assert says in said and "course's own" in said


STYLES = {
    "prints, with other names and keywords": """
def search(route, side, depth=0):
    print(" " * depth, route)
    if len(route) == side * side:
        return route
    for end in free_moves(route, side):
        if tour := search(side=side, route=route + [end], depth=depth + 1):
            return tour""",
    "an inner function that changes one list": """
def search(path, size):
    def extend():
        for end in free_moves(path, size):
            path.append(end)
            if extend():
                return True
            path.pop()
        return len(path) == size * size
    return path if extend() else None""",
    "a separate function, and a generator": """
def extend(size, path):
    tours = (extend(size, path + [end]) for end in free_moves(path, size))
    return path if len(path) == size * size else next(filter(None, tours), None)
def search(path, size):
    return extend(size, path)""",
    "decorated": f"""
def logged(function):
    def search(path, size):
        return function(path, size)
    return search
@logged
{BACKTRACK.solution.replace("backtrack", "search")}""",
}


@pytest.fixture
def replayed(monkeypatch):
    monkeypatch.setattr(solvers, "replay_paths", lambda paths, size: paths)
    return watch_solver


@pytest.mark.parametrize("style", STYLES)
def test_a_right_search_is_replayed_in_any_style(style, written, solver, replayed, capsys):
    paths = replayed(written(STYLES[style]))
    assert capsys.readouterr().out == ""
    assert paths[:2] == [["e1"], ["e1", "c2"]] and len(paths[-1]) == 25
    assert paths == replayed(solver(BACKTRACK))


@pytest.mark.slow
def test_a_replay_says_when_its_search_failed_or_was_cut_off(solver, replayed, capsys):
    replayed(solver(BACKTRACK, "if tour is not None", "if True"))
    assert "without returning a tour" in capsys.readouterr().out
    assert len(replayed(solver(BACKTRACK, "size * size", "64"))) == 10_000
    assert "stopped after 10,000 calls" in capsys.readouterr().out


@pytest.mark.slow
def test_bars_carry_the_name_of_the_function_that_ran(written, solver):
    rule = written(f"{WARNSDORFF.given}\n{WARNSDORFF.solution.replace('warnsdorff', 'search')}")
    alt = compare_solvers(solver(WARNSDORFF), rule).alt
    assert "6×6 from a1: warnsdorff: 36; 6×6 from a1: search: 36" in alt
    assert "search 1: 36; 6×6 from a1: search 2: 36" in compare_solvers(rule, rule).alt
    assert "our warnsdorff: 36" in compare_solvers(rule, lambda path, size: None).alt


def test_a_result_in_place_of_a_function_is_explained():
    with pytest.raises(ValueError, match="no brackets: backtrack"):
        watch_solver(["a1", "b3"])


def test_a_fault_of_ours_is_not_laid_on_the_learner(solver, monkeypatch, tmp_path):
    def broken(*arguments, **options):
        raise ValueError("ours")

    monkeypatch.setattr(solvers, "follow_recursion", broken)
    monkeypatch.setattr(compare, "call_in_file", broken)
    with pytest.raises(ValueError, match="ours"):
        watch_solver(solver(BACKTRACK))
    with pytest.raises(ValueError, match="ours"):
        compare_counts(tmp_path / "chess_moves.py", "1.Nf3")


def test_a_starter_or_a_function_with_no_text_is_not_run(written, capsys):
    watch_solver(written(BACKTRACK.starter, "backtrack", given=""))
    assert "`backtrack` is not written yet" in capsys.readouterr().out
    watch_solver(lambda path, size: None)
    assert "Write it with `def`" in capsys.readouterr().out


def test_counts_come_from_a_function_in_any_style(tmp_path, capsys):
    file = tmp_path / "chess_moves.py"
    file.write_text(
        "from functools import cache\n@cache\ndef chessMoves(text, letter, loud=True):\n"
        "    print(text)\n    return text.count(letter)\nprint(chessMoves('e4', input()))\nexit()",
        encoding="utf-8",
    )
    compare_counts(file, "1.Nf3 Nf6")
    assert "All the counts agree" in capsys.readouterr().out


def test_the_stand_in_is_replayed_as_a_learners_search_would_be(written, solver, replayed):
    assert replayed(written(BACKTRACK.starter, "backtrack")) == replayed(solver(BACKTRACK))
