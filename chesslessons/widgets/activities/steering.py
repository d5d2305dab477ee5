"""Drills on the card: a tour has been played by the rules so far, and the learner goes on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from chesslessons.board import SQUARES, square_colour
from chesslessons.tours.card import CARD, end_of_shape, onward_jumps
from chesslessons.tours.face import Card
from chesslessons.tours.method import allowed_moves, broken_rule, follow, rule_for
from chesslessons.tours.position import Part, Position, first_position
from chesslessons.tours.slips import at_door, why_no_door, why_slip
from chesslessons.tours.systems import MIDDLE, SHAPE, SYSTEM, is_beside, quadrant
from chesslessons.widgets.activities.common import Note, not_a_jump
from chesslessons.widgets.activities.rounds import Drill
from chesslessons.widgets.scene import Scene
from lessontutor.words import in_a_row


class Stretch(NamedTuple):
    """A kind of question: in which tours it comes up, and what it asks."""

    words: str
    part: Part | None
    """A part that only these tours have. 'whole' is the other-kind case, None the basic tour."""
    begins: Sequence[int]
    """How many squares may have been visited."""
    ends_in: Part | None
    """The part whose first square ends it. None: the knight goes on for `jumps` jumps."""
    rules: Sequence[int]
    """One of these must forbid a jump on the way, or there is nothing to get wrong."""
    jumps: int = 0


class Question(NamedTuple):
    stretch: Stretch
    path: list[str]
    goal: str | None


class Steering(Drill[Question]):
    QUESTIONS = 5
    STRETCHES: ClassVar[Sequence[Stretch]]
    """They take turns."""
    RULES: ClassVar[Sequence[int]]
    """The rules on its card."""
    path: list[str]

    def card(self) -> Card:
        return CARD.only(self.RULES)

    @property
    def now(self) -> Position:
        return follow(tuple(self.path), self.asked.goal)[0]

    def _draw(self, number: int) -> Question:
        stretch = self.STRETCHES[number % len(self.STRETCHES)]
        while True:
            start, goal = self._pair(stretch.part)
            path, length = [start], self.random.choice(stretch.begins)
            while len(path) < length:
                path.append(self.random.choice(allowed_moves(path, goal)))
            if self._can_go_wrong(question := Question(stretch, path, goal)):
                return question

    def _pair(self, part: Part | None) -> tuple[str, str | None]:
        start = self.random.choice(SQUARES)
        goals = [goal for goal in SQUARES if square_colour(goal) != square_colour(start)]
        fitting = [goal for goal in goals if _case(start, goal) == part]
        return start, self.random.choice(fitting) if part else None

    def _can_go_wrong(self, question: Question) -> bool:
        def has_trap(path: list[str]) -> bool:
            jumps = follow(tuple(path), question.goal)[0].jumps()
            broken = (broken_rule([*path, to], question.goal) for to in jumps)
            return any(rule and rule.number in question.stretch.rules for rule in broken)

        return all(
            any(has_trap(way[:length]) for length in range(len(question.path), len(way)))
            for way in _ways(question, question.path)
        )

    def _set_up(self) -> None:
        super()._set_up()
        self.path = list(self.asked.path)

    def _clicked(self, square: str) -> None:
        now, goal = self.now, self.asked.goal
        if square not in now.jumps():
            self.news = Note(self._refusal(square))
        elif rule := broken_rule([*self.path, square], goal):
            self._wrong(why_slip(now, square, rule), square)
        else:
            self.watch.start()
            self.path.append(square)
            self.news, self.crosses = None, []
            if _is_answered(self.asked, self.path):
                played = " ".join(self.path[len(self.asked.path) - 1 :])
                solved = replace(self._scene(), rings=[])
                self._explain(f"Yes, {played} keeps to the rules. {self._reason()}", solved)

    def _refusal(self, square: str) -> str:
        if square in self.path[:-1]:
            return f"{square} is visited. A tour visits each square once."
        return not_a_jump(self.path[-1], square)

    def _reason(self) -> str:
        """Give the rule behind the last jump."""
        before = follow(tuple(self.path[:-1]), self.asked.goal)[0]
        return rule_for(before, self.path[-1]).quoted()

    def _question(self) -> str:
        return self.asked.stretch.words

    def notes(self) -> list[Note]:
        notes = super().notes()
        if self.asking and len(self.asked.path) > 1:
            notes.append(Note("The darkened squares are visited."))
        return notes

    def _scene(self) -> Scene:
        here, goal = self.path[-1], self.asked.goal
        return Scene(
            title=f"From {self.path[0]} to {goal}" if goal else "A basic tour",
            pieces={here: "N"},
            path=list(self.path),
            veiled=len(self.asked.path) - 1,
            rings=self._choices(),
            crosses=self.crosses,
            flags=[goal] if goal else [],
            quadrants=True,
            systems=True,
            meanings={"rings": "a choice", "crosses": "breaks a rule", "flags": "the goal"},
        )

    def _choices(self) -> list[str]:
        return []


class WhichWay(Steering):
    STRETCHES = (Stretch("Which way round? Click a ring.", None, range(1, 58, 4), None, [2], 1),)
    RULES = (1, 2)

    def _choices(self) -> list[str]:
        return [to for to in self.now.jumps() if to in SHAPE[self.path[-1]]]

    def _reason(self) -> str:
        last = end_of_shape(self.now)
        onward = in_a_row(sorted(onward_jumps(last)))
        return f"That way round ends on {last.here}, which can jump to {onward}."


class LastSystem(Steering):
    STRETCHES = (
        Stretch("Finish the last system, and end on the flag.", "whole", [49], None, [2, 3], 15),
    )
    RULES = (1, 2, 3)


class PickEntry(Steering):
    _WORDS = "Finish this shape, and enter the {} system."
    STRETCHES = (
        Stretch(_WORDS.format("last"), "whole", [45], "last", [4]),
        Stretch(_WORDS.format("second-last"), "whole", [29], "last but one", [5]),
    )
    RULES = (1, 2, 3, 4, 5)


class PickBridge(Steering):
    _WORDS = "Finish this shape, jump onto a bridge, and jump off it."
    STRETCHES = (Stretch(_WORDS, "bridge", [29], "last but one", [6]),)
    RULES = (1, 2, 3, 5, 6)

    def _reason(self) -> str:
        bridge, landing = self.path[-2:]
        return (
            f"The bridge, {bridge}, is a middle square (rule 6), "
            f"and {landing} is not a side square (rule 5)."
        )


class PickOpening(Steering):
    _WORDS = "Play the opening, and jump out of the system."
    STRETCHES = (
        Stretch(_WORDS, "opening", [1], "whole", [9]),
        Stretch(_WORDS, "short opening", [1], "whole", [10]),
    )
    RULES = (1, 2, 3, 9, 10)


class PickDoor(Steering):
    """The learner points at the door from afar, as a player does on entering the system."""

    STRETCHES = (Stretch("Which ring is the door to the last system?", "bridge", [34], "last", []),)
    RULES = (4, 7, 8)

    def _can_go_wrong(self, question: Question) -> bool:
        return len(_doors(question)) == 1

    def _choices(self) -> list[str]:
        here = self.path[-1]
        return sorted({MIDDLE[square] for square in SYSTEM[here] if is_beside(square, here)})

    def _clicked(self, square: str) -> None:
        (door,) = _doors(self.asked)
        if square == door:
            self._open(door)
        elif square in self._choices():
            needed = f"The door is {door}. {CARD[7].quoted()}"
            self._wrong(f"{why_no_door(self.now, square)} {needed}", square)
        else:
            rings = " or ".join(self._choices())
            self.news = Note(f"By rule 8 (Door), it is a middle square with a ring: {rings}.")

    def _open(self, door: str) -> None:
        ways_in = sorted(onward_jumps(at_door(self.now, door)))
        leads = in_a_row([f"{to} in the {quadrant(to)}" for to in ways_in])
        self._explain(
            f"Yes, {door} is the door. It can jump to {leads}, which rules 4 and 7 allow. "
            "So the knight goes away from the door first.",
            replace(self._scene(), rings=[door], crosses=[], arrows=[(door, to) for to in ways_in]),
        )

    def _scene(self) -> Scene:
        bridge = self.path[-2]
        scene = super()._scene()
        return replace(scene, title=f"{scene.title}, bridge {bridge}", highlight=[bridge])


def _case(start: str, goal: str) -> Part:
    parts = first_position(start, goal).parts
    return "bridge" if "bridge" in parts else parts[0]


def _is_answered(question: Question, path: list[str]) -> bool:
    if question.stretch.ends_in:
        return follow(tuple(path), question.goal)[0].part == question.stretch.ends_in
    return len(path) == len(question.path) + question.stretch.jumps


def _ways(question: Question, path: list[str]) -> Iterator[list[str]]:
    """Give every right answer, as the whole path."""
    if _is_answered(question, path):
        yield path
        return
    for to in allowed_moves(path, question.goal):
        yield from _ways(question, [*path, to])


def _doors(question: Question) -> set[str]:
    return {MIDDLE[way[-2]] for way in _ways(question, question.path)}
