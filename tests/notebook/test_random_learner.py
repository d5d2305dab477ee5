"""A learner who acts at random never loses a pass, and is never judged on code that is gone."""

from random import Random

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work.standing import State, read_standing
from tests.notebook.desk import open_desk

# For each exercise: right answers, then wrong ones, then texts that are no answer.
TEXTS = {
    "corner-jumps": (
        ["corner_jumps = 2", "corner_jumps = 1 + 1"],
        ["corner_jumps = 8", "corner_jumps = 2 +", "corner_jumps = 2 / 0"],
        ["jumps = 2", "1 + 1"],
    ),
    "columns-apart": (
        [COURSE.find("columns-apart").solution],
        ["def columns_apart(a, b):\n    return 0", "def columns_apart(a, b)\n    return 0"],
        ["def across(a, b):\n    return 0"],
    ),
    "is-jump": (
        [COURSE.find("is-jump").solution],
        ["def is_jump(a, b):\n    return rows_apart(a, b) == 2"],
        ["is_it = True"],
    ),
    "knight-move": ([COURSE.find("knight-move").solution], ["input()\ninput()\nprint('no')"], []),
}


class Learner:
    def __init__(self, desk, seed):
        self.desk, self.random = desk, Random(seed)
        self.cells = {name: desk.cell(name) for name in TEXTS}
        self.typed = dict.fromkeys(TEXTS)
        self.last_run = {}
        self.passed = set()

    def edit(self, name):
        self.typed[name] = self.random.choice(self.random.choice([*filter(None, TEXTS[name])]))
        self.cells[name].source = COURSE.find(name).cell(self.typed[name])

    def edit_and_run(self, name):
        self.edit(name)
        self.run(name)

    def run(self, name):
        if self.cells[name] not in self.desk.notebook.cells:
            self.cells[name] = self.desk.add(self.cells[name].source)
        shown = self.desk.run(self.cells[name])
        self.last_run[name] = self.typed[name]
        right, wrong, _ = TEXTS[name]
        if not shown.progress or not shown.progress["attempted"]:
            assert self.typed[name] not in right or name == "is-jump", shown.text
            return
        assert self.typed[name] in right + wrong, shown.text
        is_right = self.typed[name] in right
        if name == "is-jump" and is_right:
            is_right = self.last_run.get("columns-apart") in TEXTS["columns-apart"][0]
        assert shown.passed == is_right, shown.text
        self.passed |= {name} if shown.passed else set()

    def run_the_helper(self, name):
        self.desk.run("def rows_apart")

    def restart(self, name):
        self.desk.restart()
        self.last_run.clear()

    def delete(self, name):
        if self.cells[name] in self.desk.notebook.cells:
            self.desk.delete(self.cells[name])
            self.last_run.pop(name, None)

    def clear_outputs(self, name):
        for cell in self.cells.values():
            cell.outputs = []

    def save(self, name):
        self.desk.save()


ACTIONS = {
    Learner.edit: 3,
    Learner.edit_and_run: 14,
    Learner.run: 6,
    Learner.run_the_helper: 3,
    Learner.restart: 1,
    Learner.delete: 2,
    Learner.clear_outputs: 2,
    Learner.save: 3,
}
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 7))]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_pass_is_lost_and_no_verdict_is_stale(tmp_path, seed):
    with open_desk(tmp_path, "02", "02b") as desk:
        learner = Learner(desk, seed)
        for action in learner.random.choices(list(ACTIONS), list(ACTIONS.values()), k=60):
            action(learner, learner.random.choice(list(TEXTS)))
            if action in (Learner.save, Learner.restart):
                assert on_the_map(tmp_path) == learner.passed
    assert on_the_map(tmp_path) == learner.passed != set()


def on_the_map(folder):
    states = (
        item
        for row in read_standing(COURSE, folder).lessons
        for item in (row.states | row.extras).items()
    )
    return {name for name, state in states if state is State.PASSED}
