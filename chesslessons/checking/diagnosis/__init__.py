"""Find the one most useful thing to say about a failure."""

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.verdict import Finding


def diagnose(attempt: Attempt) -> Finding:
    outcome = attempt.failure.outcome
    if outcome.crash:
        return Finding("crash", f"{outcome.crash.kind}: {outcome.crash.text}", outcome.crash.line)
    return Finding(outcome.halt or None, "We cannot tell the cause.")
