"""The exercises of chapters 4 to 6 that are played on a board, from squares drawn by chance."""

from collections.abc import Callable
from functools import partial

from chesslessons.board import SQUARES, square_colour
from chesslessons.tours.systems import kind, system
from lessontutor import PlayedExercise

# The widgets are imported late: the command line reads this module too, and shows no board.


def _from_any_start(name: str, one_system: bool = False) -> object:
    from chesslessons.widgets.play import play_trial

    return play_trial(name, [(start, None) for start in SQUARES], one_system)


def _challenge(is_case: Callable[[str, str], bool], name: str) -> object:
    from chesslessons.widgets.play import play_trial

    pairs = [(a, b) for a in SQUARES for b in SQUARES if square_colour(a) != square_colour(b)]
    return play_trial(name, [(a, b) for a, b in pairs if is_case(a, b)])


def _other_kind(start: str, end: str) -> bool:
    return kind(start) != kind(end)


def _same_system(start: str, end: str) -> bool:
    return system(start) == system(end)


def _twins(start: str, end: str) -> bool:
    return not (_other_kind(start, end) or _same_system(start, end))


WALK_A_SYSTEM = PlayedExercise(
    id="walk-a-system",
    board=partial(_from_any_start, one_system=True),
    hints=[
        "Stay on the squares that have the same mark as your start. Each quadrant has four.",
        "Visit all four squares of a shape before you jump to the next quadrant.",
        "You can go round a shape in two directions. Before you set off, look at where each "
        "ends. Take one that ends on a square with a jump to a quadrant that you still need.",
    ],
)

TOUR_UNAIDED = PlayedExercise(
    id="tour-unaided",
    board=_from_any_start,
    hints=[
        "Name the system of your start. Walk all 16 of its squares before you touch another.",
        "A shape can end on only two squares. Pick one with a jump onward. Begin with the other.",
        "Diamonds and squares take turns. Before the last shape of a system, look for the "
        "direction that ends with a jump into the next system.",
    ],
)

_NAME_THEM = "Before you jump, name the system of the start and the system of the flag."

CHALLENGE_OTHER_KIND = PlayedExercise(
    id="challenge-other-kind",
    board=partial(_challenge, _other_kind),
    hints=[
        _NAME_THEM,
        "One is a diamond and the other a square. So walk four whole systems, and keep the "
        "flag's system for last.",
        "Enter the third system on a middle or an outer square (rule 5). Enter the last one in a "
        "quadrant beside the flag's (rule 4), and go the long way round.",
    ],
)

CHALLENGE_TWIN = PlayedExercise(
    id="challenge-twin",
    board=partial(_challenge, _twins),
    hints=[
        _NAME_THEM,
        "They are twins, so the flag's system would come third. Use it only as a bridge between "
        "the two systems of the other kind, and come back for the rest of it at the end.",
        "The bridge is one middle square (rule 6). Leave it for a middle or an outer square "
        "(rule 5). Before you go on, find your door (rules 7 and 8).",
    ],
)

CHALLENGE_SAME_SYSTEM = PlayedExercise(
    id="challenge-same-system",
    board=partial(_challenge, _same_system),
    hints=[
        _NAME_THEM,
        "They are the same system. Leave it after the opening, walk the other three, and "
        "come back for the rest of it at the end.",
        "The opening is two shapes (rule 9), or less if the flag is in your first shape (rule 10). "
        "As you enter the second-last system (rule 5), find your door (rule 8).",
    ],
)
