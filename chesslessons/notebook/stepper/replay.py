"""Step through the run that a verdict speaks of."""

from chesslessons.checking.faults import WrongCall
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.verdict import Replay
from chesslessons.notebook.stepper import view


def show_steps(replay: Replay) -> None:
    """Make a run again, and show each of its steps."""
    title, code, job = replay
    with Worker() as worker:
        outcome = worker.run(job._replace(steps=view.MOST_STEPS, record=True, pictures=True))[0]
    if not outcome.steps:
        raise WrongCall("None of your lines ran, so there are no steps. The check can say why.")
    view.show(code, outcome, title)
