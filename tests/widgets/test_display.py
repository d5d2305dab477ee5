import sys
from types import SimpleNamespace
from uuid import uuid4

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets import Label

from chesslessons import drill, explore_games, play_knight, play_tour, replay
from chesslessons.exercises import played
from chesslessons.games import read_games
from chesslessons.tours import basic_tour, search_tour
from chesslessons.widgets import board
from chesslessons.widgets.drill import DRILLS
from chesslessons.widgets.replay import replay_paths
from chesslessons.widgets.scene import Scene
from lessontutor.notebook.live import show_live

VIEW = "application/vnd.jupyter.widget-view+json"
CALLS = [
    "play_knight(pieces={'e6': 'p'})",
    "play_tour()",
    "play_tour('random', 'random')",
    "play_tour('a1', 'h1', help='none')",
    "replay(basic_tour('d4'))",
    "replay(search_tour(30, 5))",
    "replay_paths([['a1'], ['a1', 'b3']], 5)",
    *(f"drill({name!r})" for name in DRILLS),
]
FUNCTIONS = (drill, explore_games, play_knight, play_tour, replay, replay_paths)
NAMES = {
    function.__name__: function for function in (*FUNCTIONS, basic_tour, search_tour, read_games)
}


@pytest.fixture
def outputs():
    def shown(show):
        with capture_output() as captured:
            show()
        return [output.data for output in captured.outputs]

    InteractiveShell.instance()
    yield shown
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("call", CALLS)
def test_the_saved_outputs_are_small_and_the_same_each_run(call, outputs):
    first, second = (outputs(lambda: display(eval(call, NAMES))) for _ in range(2))
    picture, line, view = first
    assert 1_000 < len(picture["image/png"]) < 50_000
    assert "Run this cell" in line["text/html"]
    assert view.pop(VIEW) != second[2].pop(VIEW)
    assert first == second


@pytest.mark.parametrize("name", sorted(set(DRILLS) - {"find-square", "name-square"}))
def test_the_saved_picture_of_a_drill_has_the_knight_of_a_question(name):
    assert "N" in drill(name)._still().pieces.values()


def test_the_saved_picture_of_a_replay_gives_no_jump_away(outputs):
    one, other = (outputs(lambda to=to: display(replay(["a1", to]))) for to in ("b3", "c2"))
    assert one[:2] == other[:2]


def test_a_widget_without_a_picture_still_gets_its_line(outputs):
    line, view = outputs(lambda: show_live(Label("hello")))
    assert "Run this cell" in line["text/html"]
    assert "text/plain" not in view


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("play_knight('z9')", "is not a square"),
        ("play_knight('d4', {'e6': 'x'})", "is not a piece"),
        ("play_tour(5)", "is not a square"),
        ("play_tour('a1', 'h8')", "both are dark"),
        ("play_tour(end='j1')", "is not a square"),
        ("play_tour(help='lots')", "Choose from 'advice', 'colours', 'jumps', 'none'"),
        ("play_knight('d4', 'h8')", "is not a piece"),
        ("play_knight('d4', 5)", "piece"),
        ("play_knight(['d4'])", "is not a square"),
        ("play_tour(basic_tour('d4'))", "is not a square"),
        ("play_tour(help=True)", "Choose from 'advice'"),
        ("replay()", "nothing to replay"),
        ("replay('a1', 'b3', 'c5')", "one list of squares"),
        ("replay(['a1'], 5, 5)", "columns=5, rows=5"),
        ("replay(['a1'], columns='5')", "whole numbers"),
        ("replay(basic_tour)", "is not a square"),
        ("drill()", "Choose from 'find-square'"),
        ("drill(1)", "Choose from 'find-square'"),
        ("explore_games(5)", "Give the name of a file"),
        ("explore_games([1, 2])", "Give the name of a file"),
        ("replay([])", "nothing to replay"),
        ("replay(None)", "is not a square"),
        ("replay(search_tour(40, 40))", "use draw_tour"),
        ("drill('squares')", "Choose from 'find-square'"),
        ("drill('find-square', side='left')", "is not a side"),
        ("drill('all-jumps', side='black')", "Only 'find-square' and 'name-square'"),
        ("drill('find-square', timed='no')", "True or False"),
    ],
)
def test_bad_input_gets_a_plain_message(call, message):
    with pytest.raises(ValueError, match=message):
        eval(call, NAMES)


@pytest.mark.parametrize(
    ("loose", "tidy"),
    [
        ("play_knight('d4', ['pe6', 'Pf5'])", "play_knight('d4', 'pe6 Pf5')"),
        ("play_tour('a1', help='Colors')", "play_tour('a1', help='colours')"),
        ("play_tour('a1', help=None)", "play_tour('a1', help='none')"),
        ("play_tour('A1', 'Pick')", "play_tour('a1', 'pick')"),
        ("replay(play_tour('a1'))", "replay(['a1'])"),
        ("drill('Find square', 'black')", "drill('find-square', side='black')"),
        ("drill('all_jumps')", "drill('all-jumps')"),
        ("explore_games(['e4', 'e5'])", "explore_games('e4 e5')"),
        ("explore_games(read_games('e4 e5'))", "explore_games('e4 e5')"),
        ("explore_games(read_games('e4 e5')[0])", "explore_games('e4 e5')"),
    ],
)
def test_what_a_beginner_would_write_works(loose, tidy, outputs):
    first, second = (outputs(lambda c=call: display(eval(c, NAMES))) for call in (loose, tidy))
    assert first[:2] == second[:2]


@pytest.mark.parametrize("call", ["play_tour('a1')", "play_knight('a1')", "drill('all-jumps')"])
def test_a_cell_keeps_its_own_boards_until_its_arguments_change(call, outputs):
    def run(cell, source):
        metadata = {"cellId": cell} if cell else {}
        InteractiveShell.instance().parent_header = {
            "header": {"msg_id": uuid4().hex},
            "metadata": metadata,
        }
        return eval(source, NAMES)

    first, second = run("one", f"{call}, {call}")
    assert first is not second
    assert run("two", call) not in (first, second)
    assert run(None, call) is not run(None, call)
    with pytest.raises(ValueError, match="is not a"):
        run("one", call.replace("'a", "'z"))
    assert run("one", f"{call}, {call}") == (first, second)
    assert run("one", call.replace("a1", "b1").replace("all", "fewest")) is not first


@pytest.mark.parametrize(("ticking", "seconds"), [(True, 76), (False, 5)])
def test_a_reloaded_page_is_sent_the_time_as_it_is_then(ticking, seconds, monkeypatch):
    monkeypatch.setattr(board, "monotonic", lambda: 100)
    shown = board.Board(Scene(seconds=5, ticking=ticking))
    monkeypatch.setattr(board, "monotonic", lambda: 171)
    assert shown.get_state()["scene"]["seconds"] == seconds


def test_colab_is_told_where_to_find_the_code_of_a_widget(outputs, monkeypatch):
    def enable():
        colab._widgets._installed_url = "manager.js"

    colab = SimpleNamespace(enable_custom_widget_manager=enable, _widgets=SimpleNamespace())
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    with capture_output() as captured:
        display(play_knight())
    view = captured.outputs[-1]
    assert list(view.data) == [VIEW]
    assert view.metadata == {VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}


@pytest.mark.parametrize(
    ("call", "rules"),
    [
        ("play_tour()", "1 and 2"),
        ("play_tour('a1', 'c8')", "1 to 5"),
        ("play_tour('a1', 'h1', help='none')", "1 to 8"),
        ("play_tour('d4', 'f7')", "1, 2, 3, 4, 5, 7, 8, 9 and 10"),
        ("played.TOUR_UNAIDED.board('x')", "1 and 2"),
        ("played.CHALLENGE_TWIN.board('x')", "1 to 8"),
        ("drill('last-system')", "1 to 3"),
        ("drill('pick-door')", "4, 7 and 8"),
        ("play_tour(help='jumps')", None),
        ("played.WALK_A_SYSTEM.board('x')", None),
        ("drill('name-system')", None),
    ],
)
def test_a_board_has_the_card_that_it_needs_and_none_before_the_method_is_taught(call, rules):
    _, side = eval(call, {**NAMES, "played": played})._widget.children
    card = side.children[-1].value
    assert f"The card: rules {rules}<" in card if rules else not card
    assert "◆" not in card
