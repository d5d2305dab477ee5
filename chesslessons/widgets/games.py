"""Upload or paste games, chart their moves, and replay them."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Any

from ipywidgets import HTML, Checkbox, Dropdown, IntProgress, Tab, Text, VBox

from chesslessons.drawing.picture import Picture
from chesslessons.games import Game, Games, Problem
from chesslessons.games.game import shorten
from chesslessons.games.notation import LANGUAGES
from chesslessons.games.reading import LONG_TEXT, read_text
from chesslessons.games.source import TOO_LARGE, Source, load, tidy
from chesslessons.widgets import games_views as views
from chesslessons.widgets.board import Board, beside, row
from chesslessons.widgets.games_inbox import Inbox
from chesslessons.widgets.panel import reveal
from chesslessons.widgets.stepper import Stepper
from lessontutor.notebook.live import show_live
from lessontutor.words import counted

MOST_LISTED = 500

_NO_GAMES = Games((), [])
_NO_MOVES = Game(0, (), "*", {})
_MOVES_TAB, _PROBLEMS_TAB = 0, 2
_SCROLLING = {"max_height": "275px", "overflow": "auto"}


def explore_games(text_or_path: Source | Game | Sequence[Game | str] | None = None) -> "Explorer":
    """Chart and replay games that you upload or paste, or give here.

    >>> explore_games("1. e4 e5 2. Nf3").games[0].moves
    ('e4', 'e5', 'Nf3')
    """
    given: Any = [text_or_path] if isinstance(text_or_path, Game) else text_or_path
    if isinstance(given, list | tuple) and all(isinstance(item, str) for item in given):
        given = "\n".join(given)
    elif isinstance(given, list | tuple) and all(isinstance(item, Game) for item in given):
        given = Games(tuple(given), [])
    return Explorer(given if isinstance(given, Games | None) else load(given))


class Explorer:
    """Shows itself as a cell's value. `games` holds what was read last."""

    def __init__(self, source: str | bytes | Games | None) -> None:
        self._source, self._name = source, ""
        self._scenes = views.scenes(_NO_MOVES)
        self._board = Board(self._scenes[0])
        self._stepper = Stepper(0, 0, lambda step: self._board.show(self._scenes[step]), "Move")
        self._stepper.slider.readout = False  # The board's title names the move.
        self._stepper.slider.layout.flex = "1 1 160px"
        self._status = HTML().add_class("chesslessons-notes")
        self._progress = IntProgress(description="Reading")
        languages = {"Automatic": "", **{name: code for code, name in LANGUAGES.items()}}
        self._language = Dropdown(options=languages, description="Language")
        self._search = Text(placeholder="Find a game", continuous_update=False)
        self._chooser = Dropdown(description="Game")
        self._all = Checkbox(description="Chart all games", indent=False)
        self._moves, self._knights = HTML(), HTML()
        self._problems = HTML(layout=_SCROLLING).add_class("chesslessons-notes")
        titles = ("Moves per piece", "Knight landings")
        self._tabs = Tab([self._moves, self._knights, self._problems], titles=titles)
        self._choices = row(self._chooser, self._all, self._search)
        side = (self._status, self._progress, self._choices, self._stepper.widget, self._tabs)
        top = row(Inbox(self._receive), self._language)
        self._widget = VBox([top, beside(self._board, *side)]).add_class("chesslessons-games")

        self._language.observe(lambda _: self._read(), "value")
        self._search.observe(lambda _: self._list_games(), "value")
        self._chooser.observe(lambda _: self._show_game(), "value")
        self._all.observe(lambda _: self._show_charts(), "value")
        self._show(_NO_GAMES, "Upload a file from a chess site, or paste the moves of a game.", "")
        # A long file is read once the progress bar is on the screen.
        self._waiting = isinstance(source, str) and len(source) >= LONG_TEXT
        if not self._waiting:
            self._read()

    def __repr__(self) -> str:
        return "<An explorer of chess games>"

    def _ipython_display_(self) -> None:
        show_live(self._widget, views.moves_chart(self.games) if self.games else None)
        if self._waiting:
            self._waiting = False
            self._read()

    def _receive(self, name: str, content: bytes | None) -> None:
        self._name, self._source = name, content
        if content is None:
            self._show(_NO_GAMES, TOO_LARGE, "bad")
        self._read()

    def _read(self) -> None:
        if (games := self._source) is None:
            return
        if not isinstance(games, Games):
            self._show(_NO_GAMES, "", "")
            self._advance(0)
            try:
                games = read_text(tidy(games), self._language.value or None, self._advance)
            except ValueError as error:
                self._show(_NO_GAMES, str(error), "bad")
                return
        words = f"{counted(len(games), 'game')} read."
        if games.problems:
            words += f" {len(games.problems):,} left out: see Problems."
        if games.warnings:
            words += " Some moves may be missing: see Problems."
        self._show(games, words, "warning" if games.problems or games.warnings else "good")

    def _advance(self, done: float) -> None:
        self._progress.value = int(100 * done)
        reveal(self._progress, True)

    def _show(self, games: Games, words: str, tone: str) -> None:
        self.games = games
        name = f"{shorten(self._name)}: " if self._name else ""
        self._status.value = f'<p role="status" class="{tone}">{escape(name + words)}</p>'
        problems = [*games.problems, *games.warnings]
        self._problems.value = _list_problems(problems)
        self._tabs.set_title(_PROBLEMS_TAB, f"Problems ({len(problems):,})")
        self._tabs.selected_index = _PROBLEMS_TAB if problems else _MOVES_TAB
        reveal(self._progress, False)
        reveal(self._tabs, bool(games or games.problems))
        reveal(self._choices, bool(games))
        reveal(self._all, len(games) > 1)
        reveal(self._search, len(games) > MOST_LISTED)
        self._search.value = ""
        self._list_games()

    def _list_games(self) -> None:
        wanted = self._search.value.strip().casefold()
        labels = ((views.label(game), place) for place, game in enumerate(self.games))
        found = [option for option in labels if wanted in option[0].casefold()]
        with self._chooser.hold_sync():
            self._chooser.options = found[:MOST_LISTED]
            self._chooser.index = 0 if found else None
        if not found:
            self._show_game()

    def _chosen(self) -> Sequence[Game]:
        place = self._chooser.value
        return () if place is None else self.games[place : place + 1]

    def _show_game(self) -> None:
        self._scenes = views.scenes(next(iter(self._chosen()), _NO_MOVES))
        self._stepper.go_to(0)
        self._stepper.slider.max = len(self._scenes) - 1
        self._board.show(self._scenes[0])
        reveal(self._stepper.widget, len(self._scenes) > 1)
        self._show_charts()

    def _show_charts(self) -> None:
        games = self.games if self._all.value else self._chosen()
        self._moves.value = _image(views.moves_chart(games)) if games else "No game to chart."
        self._knights.value = _image(views.knights_chart(games)) if games else "No game to chart."


def _list_problems(problems: Sequence[Problem]) -> str:
    lines = [f'<p class="warning">{escape(str(problem))}</p>' for problem in problems[:MOST_LISTED]]
    if len(problems) > MOST_LISTED:
        lines.append(f"<p>And {len(problems) - MOST_LISTED:,} more.</p>")
    return "".join(lines) or "<p>Every game could be read.</p>"


def _image(picture: Picture) -> str:
    source = f"data:image/png;base64,{b64encode(picture.png()).decode()}"
    return f'<img src="{source}" alt="{escape(picture.alt)}">'
