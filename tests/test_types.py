"""mypy, and so an editor, sees the public names as they are."""

import subprocess
import sys

import pytest

import chesslessons


@pytest.mark.slow
def test_public_names_have_their_real_types_and_others_do_not_exist(tmp_path):
    pytest.importorskip("mypy")
    lines = [f"from chesslessons import {n}; reveal_type({n})" for n in chesslessons.__all__]
    program = "\n".join([*lines, "from chesslessons import night_moves"])
    command = [sys.executable, "-m", "mypy", "-c", program, "--config-file="]
    command += ["--cache-dir=.mypy_cache/public"]  # Other settings would spoil the lint's cache.
    said = subprocess.run(
        [*command, "--follow-imports=silent"], capture_output=True, text=True
    ).stdout
    assert said.count('Revealed type is "def ') == len(lines)
    assert 'has no attribute "night_moves"' in said
