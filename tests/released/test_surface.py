"""The names, arguments, exercises, notebooks, commands and flags of commit 670b448."""

import inspect
import re

import pytest

import chesslessons
from chesslessons.checking import exercise
from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from tests.released.fixtures import SURFACE

CALLABLES = [(chesslessons, *item) for item in SURFACE["functions"].items()]
CALLABLES += [(exercise, *item) for item in SURFACE["classes"].items()]


@pytest.mark.parametrize(("module", "name", "released"), CALLABLES, ids=[c[1] for c in CALLABLES])
def test_every_released_call_still_fits(module, name, released):
    today = inspect.signature(getattr(module, name))
    named = [each for each, kind, _ in released if not kind.startswith("VAR_")]
    by_position = [each for each, kind, _ in released if kind == "POSITIONAL_OR_KEYWORD"]
    assert list(today.parameters)[: len(by_position)] == by_position
    spare = [0] * 9 * any(kind == "VAR_POSITIONAL" for _, kind, _ in released)
    today.bind_partial(*by_position, *spare)
    today.bind(**dict.fromkeys(named))
    today.bind(**{each: 0 for each, _, optional in released if each in named and not optional})


def test_every_name_is_still_exported():
    assert set(SURFACE["functions"]) <= set(chesslessons.__all__)


@pytest.mark.parametrize(("notebook", "exercises"), SURFACE["lessons"].items())
def test_notebooks_and_exercises_keep_their_names(notebook, exercises):
    assert (COURSE.originals / notebook).is_file()
    assert set(exercises) <= set(COURSE.exercises)


@pytest.mark.parametrize(("command", "flags"), SURFACE["commands"].items())
def test_commands_keep_their_flags(command, flags, capsys):
    with pytest.raises(SystemExit, match=r"^0$"):
        main([command, "--help"])
    usage = capsys.readouterr().out
    assert f"chesslessons {command}" in usage
    assert set(flags) <= set(re.findall(r"-[-\w]+", usage))
