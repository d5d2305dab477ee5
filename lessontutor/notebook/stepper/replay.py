"""Step through the run that a verdict speaks of."""

from lessontutor.checking.verdict import Replay
from lessontutor.faults import WrongCall
from lessontutor.notebook.stepper import view
from lessontutor.running.runner import run


def show_steps(replay: Replay) -> None:
    """Make a run again, and show each of its steps."""
    title, code, job = replay
    (outcome,) = run(job._replace(record=view.MOST_STEPS, pictures=True)).outcomes
    if not outcome.steps:
        raise WrongCall("None of your lines ran, so there are no steps. The check can say why.")
    view.show(code, outcome, title)
