import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets import Label

from chesslessons import drill, play_knight, play_tour, replay
from chesslessons.tours import basic_tour, search_tour
from chesslessons.widgets.drill import DRILLS
from chesslessons.widgets.live import show_live
from chesslessons.widgets.replay import replay_paths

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
NAMES = {
    function.__name__: function
    for function in (drill, play_knight, play_tour, replay, replay_paths, basic_tour, search_tour)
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
