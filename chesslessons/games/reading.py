"""Read every game in a file, working out the language of each."""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass

from chesslessons.games.game import Game, Games, Problem, shorten
from chesslessons.games.notation import (
    LANGUAGES,
    is_careless,
    likely_languages,
    meanings,
    parse_language,
)
from chesslessons.games.playing import play
from chesslessons.games.record import Fault, Record
from chesslessons.games.scanning import scan
from chesslessons.games.source import Source, load
from lessontutor.words import counted

LONG_TEXT = 1_000_000
MAY_BE_MISSING = "Some moves may be missing."
_PROBLEMS_IN_A_WARNING = 5


@dataclass(frozen=True)
class _Doubt:
    """A game that is legal in more than one language, with different moves."""

    readings: dict[str, Game]
    problem: Problem


def read_games(source: Source, language: str | None = None) -> Games:
    """Read the games in a PGN file or a text.

    German and Dutch piece letters are recognised; language='en', 'de' or 'nl' settles any doubt.
    A game that cannot be read is left out, warned of, and explained in the result's `.problems`.

    >>> read_games("1. e4 e5 2. Sf3")[0].moves
    ('e4', 'e5', 'Nf3')
    """
    language = parse_language(language)
    text = load(source)
    if isinstance(source, str) and _could_be_a_name(source, text):
        raise ValueError(
            f"There is no file '{shorten(text, 80)}', and that text is not a chess game. "
            "Give a PGN file, or moves like 1. e4 e5 2. Nf3."
        )
    if len(text) < LONG_TEXT:
        games = read_text(text, language)
    else:
        games = _read_with_progress_bar(text, language)
    if problems := games.problems:
        opening = f"{counted(len(problems), 'game')} could not be read, and will not be counted."
        warn(opening, problems)
    if games.warnings:
        warn(MAY_BE_MISSING, games.warnings)
    return games


def read_text(
    text: str, language: str | None, progress: Callable[[float], object] | None = None
) -> Games:
    """Read tidy text without a warning, telling `progress` what part of it has been read."""
    outcomes: list[Game | Problem | _Doubt] = []
    languages_with_p = set()
    doubts = []
    for record in scan(text):
        outcome, used = read_record(record, language)
        outcomes.append(outcome)
        if not isinstance(outcome, Problem):
            doubts += record.warnings()
        if used and any(word[0] in "Pp" for word in record.words):
            languages_with_p.add(used)
        if progress:
            progress(record.end / len(text))
    if not outcomes:
        raise ValueError(no_game(text))
    settled = [_settle(outcome, languages_with_p) for outcome in outcomes]
    return Games(
        tuple(game for game in settled if isinstance(game, Game)),
        [problem for problem in settled if isinstance(problem, Problem)],
        doubts,
    )


def read_record(record: Record, language: str | None) -> tuple[Game | Problem | _Doubt, str]:
    """Read one game. Also give its language, if it is a legal game in only one."""
    words = set(record.words)
    careless = is_careless(words)
    readings: dict[str, Game] = {}
    faults = []
    for choice in [language] if language else _languages_to_try(words, careless):
        moves = play(record, choice, careless)
        if isinstance(moves, Fault):
            faults.append(moves)
        elif all(moves != game.moves for game in readings.values()):
            result = record.result or shorten(record.tags.get("Result") or "*", 7)
            readings[choice] = Game(record.number, moves, result, record.tags)
    if not readings:
        return record.problem(max(faults, key=lambda fault: fault.index)), ""
    if len(readings) > 1:
        return _Doubt(readings, record.problem(_ambiguity(record, readings))), ""
    [(used, game)] = readings.items()
    return game, used


def no_game(text: str) -> str:
    """Explain that a text holds no game."""
    start = shorten(text.strip()[:100].partition("\n")[0])
    found = f"No chess game was found in the text that begins '{start}'"
    return (
        f"{found if start else 'There is no chess game here: it is empty'}. "
        "Give a PGN file, or moves like 1. e4 e5 2. Nf3."
    )


def _could_be_a_name(source: str, text: str) -> bool:
    return source == text and 0 < len(text) < 260 and "\n" not in text and not any(scan(text))


def _languages_to_try(words: set[str], careless: bool) -> list[str]:
    """Keep one of any languages in which every word means the same."""
    languages = likely_languages(words)
    if len(languages) == 1:
        return languages
    different: dict[object, str] = {}
    for language in languages:
        different.setdefault(tuple(meanings(word, language, careless) for word in words), language)
    return list(different.values())


def _ambiguity(record: Record, readings: dict[str, Game]) -> Fault:
    (one, first), (other, second), *_ = readings.items()
    index = next(place for place, move in enumerate(first.moves) if move != second.moves[place])
    return Fault(
        index,
        record.words[index],
        f"is ambiguous: it means {first.moves[index]} in {LANGUAGES[one]} and "
        f"{second.moves[index]} in {LANGUAGES[other]}, and both games are legal. "
        f"Choose the language: language='{one}' or language='{other}'.",
    )


def _settle(outcome: Game | Problem | _Doubt, languages_with_p: set[str]) -> Game | Problem:
    """Let the file's other games say what P stands for, if they agree."""
    if not isinstance(outcome, _Doubt):
        return outcome
    if len(languages_with_p) == 1 and outcome.problem.text[0] in "Pp":
        return outcome.readings.get(min(languages_with_p), outcome.problem)
    return outcome.problem


def _read_with_progress_bar(text: str, language: str | None) -> Games:
    from tqdm import tqdm  # Only a long file is worth the time that this import takes.

    in_notebook = "ipykernel" in sys.modules
    with tqdm(
        total=1.0,
        bar_format="Reading games {percentage:3.0f}% |{bar:30}| {remaining} left",
        file=sys.stdout if in_notebook else sys.stderr,  # A notebook paints stderr red.
        disable=False if in_notebook else None,
        delay=1,
    ) as bar:
        return read_text(text, language, lambda done: bar.update(done - bar.n))


def warn(opening: str, problems: list[Problem], stacklevel: int = 3) -> None:
    """Give one short warning, however many problems there are."""
    lines = [opening, *map(str, problems[:_PROBLEMS_IN_A_WARNING])]
    if len(problems) > _PROBLEMS_IN_A_WARNING:
        lines.append("What read_games gives has the rest, in .problems and .warnings.")
    warnings.warn("\n".join(lines), stacklevel=stacklevel)
