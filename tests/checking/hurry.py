"""The search for a cause has a limit of time, which must not decide a test."""

from unittest.mock import patch

from chesslessons.checking import attempt


def unhurried():
    """Let each search finish, even on a slow machine, or if pytest's garbage is collected in it.

    `tests.benchmarks.checking` counts the messages that the real limit changes.
    """
    return patch.object(attempt, "EXPERIMENT_SECONDS", 20)
