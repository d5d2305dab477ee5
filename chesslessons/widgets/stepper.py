"""A slider with buttons that play through it, or go one step at a time."""

from collections.abc import Callable

from ipywidgets import Button, IntSlider, Layout, Play, VBox

from chesslessons.widgets.board import row


class Stepper:
    """Calls `on_step` with each new number. It starts at the last; `widget` is what to show."""

    def __init__(
        self, first: int, last: int, on_step: Callable[[int], object], label: str = "Square"
    ) -> None:
        style = {"description_width": "initial"}
        self.slider = IntSlider(last, first, last, description=label, style=style)
        # Play keeps time in the browser. Its own buttons have no names for a screen reader.
        pause = 500 if last <= 150 else 120
        self._clock = Play(last, first, last, interval=pause, layout=Layout(display="none"))
        self._play, back, forward = (Button(description=text) for text in ("Play", "Back", "Next"))
        self.widget = VBox([row(self._play, back, forward), row(self.slider), self._clock])

        self._play.on_click(lambda _: self._toggle())
        back.on_click(lambda _: self.go_to(self.slider.value - 1))
        forward.on_click(lambda _: self.go_to(self.slider.value + 1))
        self._clock.observe(lambda _: self._tick(), "value")
        self._clock.observe(lambda _: self._relabel(), "playing")
        self.slider.observe(lambda change: self._moved(change["new"], on_step), "value")

    def go_to(self, number: int) -> None:
        """Stop playing, and move the slider."""
        self._clock.playing = False
        self.slider.value = number

    def set_last(self, last: int) -> None:
        """Stop playing, and give the slider another length."""
        self._clock.playing = False
        self.slider.max = last
        self._clock.max = last

    def _toggle(self) -> None:
        if not self._clock.playing and self.slider.value == self.slider.max:
            self.slider.value = self.slider.min
        self._clock.playing = not self._clock.playing

    def _tick(self) -> None:
        # The last tick can arrive together with the news that playing has stopped.
        if self._clock.playing or self._clock.value == self._clock.max:
            self.slider.value = self._clock.value

    def _moved(self, number: int, on_step: Callable[[int], object]) -> None:
        self._clock.value = number
        on_step(number)

    def _relabel(self) -> None:
        self._play.description = "Pause" if self._clock.playing else "Play"
