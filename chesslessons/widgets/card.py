"""The card, folded up beside a board."""

from ipywidgets import HTML

from chesslessons.tours.face import Card
from chesslessons.widgets.panel import reveal
from lessontutor.words import in_a_row


class FoldedCard:
    """It has no map of the systems: on a board without colours, that would be help."""

    def __init__(self) -> None:
        self.widget = HTML().add_class("chesslessons-card")

    def show(self, card: Card) -> None:
        """Put some rules on the card. While they stay the same, it stays open or folded."""
        reveal(self.widget, bool(card))
        if not card:
            self.widget.value = ""
            return
        self.widget.value = (
            f"<details><summary>The card: rules {_span(card.numbers)}</summary>"
            f'<div tabindex="0" role="group" aria-label="The card">{card.words_html()}</div>'
            "</details>"
        )


def _span(numbers: list[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if len(numbers) > 2 and numbers == list(range(first, last + 1)):
        return f"{first} to {last}"
    return in_a_row([str(number) for number in numbers])
