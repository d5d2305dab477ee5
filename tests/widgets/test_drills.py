import re

import pytest

from chesslessons.widgets.activities import common
from chesslessons.widgets.activities.drills import FindSquare, NameSquare, NameSystem
from chesslessons.widgets.activities.puzzles import AllJumps, FewestJumps
from tests.tours import referee


def words(drill):
    return " ".join(note.text for note in drill.notes())


def shortest_route(start, target, blocked):
    routes = [[start]]
    for route in routes:
        if route[-1] == target:
            return route
        seen = {*blocked, *(other[-1] for other in routes)}
        routes += [[*route, to] for to in referee.NEIGHBOURS[route[-1]] if to not in seen]


def answer(drill):
    solve(drill)
    drill.go_on()


def solve(drill):
    """Answer one question from what the board shows."""
    scene = drill.scene()
    knight = next((at for at, letter in scene.pieces.items() if letter == "N"), None)
    if isinstance(drill, FindSquare):
        drill.click(scene.title[-2:])
    elif isinstance(drill, NameSquare):
        for key in scene.highlight[0]:
            drill.press(key)
    elif isinstance(drill, NameSystem):
        drill.answer(referee.SYSTEM_NAMES[referee.system_of(knight)])
    elif isinstance(drill, AllJumps):
        for square in referee.NEIGHBOURS[knight]:
            drill.click(square)
    else:
        for square in shortest_route(knight, scene.flags[0], scene.pieces)[1:]:
            drill.click(square)


each_kind = pytest.mark.parametrize(
    "kind", [FindSquare, NameSquare, NameSystem, AllJumps, FewestJumps]
)


def miss(drill):
    if isinstance(drill, FindSquare):
        drill.click(drill.square[0] + ("1" if drill.square[1] != "1" else "2"))
    elif isinstance(drill, NameSquare):
        for key in "a1" if drill.square != "a1" else "a2":
            drill.press(key)
    elif isinstance(drill, NameSystem):
        for name in set(referee.SYSTEM_NAMES.values()):
            if name != referee.SYSTEM_NAMES[referee.system_of(drill.square)]:
                drill.answer(name)
    else:
        drill.hint()


@each_kind
def test_a_missed_question_comes_back_and_leads_the_next_round_until_it_is_known(kind):
    drill = kind(seed=8)
    answer(drill)
    missed = drill.scene()
    miss(drill)
    miss(drill)
    for _ in range(kind.QUESTIONS - 1):
        answer(drill)
    assert drill.scene() == missed and "missed this one before" in words(drill)
    answer(drill)
    assert f"{kind.QUESTIONS - 1} of {kind.QUESTIONS} right first time." in words(drill)
    drill.restart()
    assert drill.scene() == missed and f"1 of {kind.QUESTIONS}." in words(drill)
    answer(drill)
    drill.restart()
    assert drill.scene() != missed


@pytest.mark.parametrize(("pause", "is_miss"), [(0.2, False), (2, True)])
def test_a_double_click_is_no_miss_but_the_same_answer_later_is(pause, is_miss, monkeypatch):
    now = 0
    monkeypatch.setattr(common, "monotonic", lambda: now)
    drill = FindSquare(seed=9)
    drill.click(square := drill.square)
    now += pause
    drill.click(square)
    assert (drill.missed, bool(drill.scene().crosses), "Yes" not in words(drill)) == (is_miss,) * 3


@each_kind
def test_right_answers_make_a_perfect_round(kind):
    for seed in range(40):
        drill = kind(seed=seed)
        for _ in range(kind.QUESTIONS):
            assert not drill.over
            answer(drill)
        drill.click("a1")
        assert f"{kind.QUESTIONS} of {kind.QUESTIONS} right first time." in words(drill)


@each_kind
def test_no_word_about_a_solved_board_stands_beside_the_next(kind):
    drill = kind(seed=3)
    solve(drill)
    if kind in (AllJumps, FewestJumps):
        solved = drill.scene()
        drill.hint()
        assert drill.scene() == solved and not (drill.missed or drill.watch.running)
        knight = next(at for at, letter in solved.pieces.items() if letter == "N")
        assert knight in drill.news.text
        drill.click("a1")
        assert drill.watch.running and not (drill.news or drill.missed)
    assert "Question 2 of" in words(drill)
    assert not drill.news or not re.search("[a-h][1-8]|diamond|square", drill.news.text)


def test_names_are_hidden_until_a_miss_and_the_miss_is_counted():
    drill = FindSquare(seed=1)
    assert not drill.scene().named
    wrong = drill.square[0] + ("1" if drill.square[1] != "1" else "2")
    drill.click(wrong)
    assert drill.scene().named
    assert f"That is {wrong}. The column is right." in words(drill)
    while not drill.over:
        answer(drill)
    assert "9 of 10" in words(drill)


@pytest.mark.parametrize("kind", [FindSquare, NameSquare])
def test_a_wrong_square_is_told_the_rule_and_what_was_needed(kind):
    drill = kind(seed=1)
    column, row = drill.square
    for wrong in set(referee.NEIGHBOURS) - {drill.square}:
        if kind is FindSquare:
            drill.click(wrong)
        else:
            drill.press(wrong[0])
            drill.press(wrong[1])
        told = drill.news.text
        assert (f"letter names the column: you need {column}," in told) == (wrong[0] != column)
        assert (f"number names the row: you need {row}," in told) == (wrong[1] != row)


def test_a_wrong_system_is_told_the_rule_and_what_was_needed():
    for seed in range(30):
        drill = NameSystem(seed=seed)
        right = referee.SYSTEM_NAMES[referee.system_of(drill.square)]
        hand, kind = right.split()
        for name in set(referee.SYSTEM_NAMES.values()) - {right}:
            drill.answer(name)
            assert drill.news.text.endswith(f"so it is {hand}." if kind in name else f"a {kind}.")


@pytest.mark.parametrize("flipped", [False, True])
def test_the_marked_square_is_described_but_not_named(flipped):
    drill = NameSquare(flipped, seed=2)
    x, y = referee.xy(drill.square)
    across, up = (8 - x, 8 - y) if flipped else (x + 1, y + 1)
    scene = drill.scene()
    assert scene.announcement == f"It is {across} from the left and {up} from the bottom."
    assert drill.square not in words(drill) + scene.title
    assert (scene.flipped, scene.named) == (flipped, False)


def test_a_stray_key_is_not_a_wrong_answer():
    drill = NameSquare(seed=3)
    for key in "z94":
        drill.press(key)
    answer(drill)
    assert drill.first_time == 1


def test_a_wrong_system_shows_the_shape():
    drill = NameSystem(seed=4)
    right = referee.SYSTEM_NAMES[referee.system_of(drill.square)]
    assert not drill.scene().systems
    for name in sorted(set(referee.SYSTEM_NAMES.values()) - {right}):
        drill.answer(name)
        assert ("highest corner" in words(drill)) == (name.split()[1] == right.split()[1])
    shapes = [referee.shape_of(start) for start, _ in drill.scene().arrows]
    assert (shapes, drill.done) == ([referee.shape_of(drill.square)] * 4, 0)


def test_a_longer_route_must_be_tried_again():
    drill = FewestJumps(seed=5)
    start, first, target = shortest_route(drill.square, drill.target, drill.scene().pieces)
    for square in (first, start, first, target):
        drill.click(square)
    assert "That took 4 jumps, but 2 are enough" in words(drill)
    assert (drill.done, drill.scene().pieces[start]) == (0, "N")


@pytest.mark.parametrize("kind", [AllJumps, FewestJumps])
def test_hints_lead_to_the_end_but_score_nothing(kind):
    drill = kind(seed=6)
    for _ in range(80):
        drill.hint()
        for square in drill.scene().rings:
            drill.click(square)
        drill.go_on()
    assert "0 of 5" in words(drill)


def test_a_timed_round_keeps_the_best_time(monkeypatch):
    now = 0
    monkeypatch.setattr(common, "monotonic", lambda: now)
    drill = FindSquare(timed=True, seed=7)
    for pace in (2, 10):
        drill.restart()
        while not drill.over:
            now += pace
            answer(drill)
    assert "in 1:30" in words(drill)
    assert "took 0:18" in words(drill)
