"""Does a cell give an exercise away? It does with the solution's text, or code that passes."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence

from lessontutor.checking.gathering import gathered
from lessontutor.checking.judge import Submission, judge
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.exercises.traces import TraceExercise
from lessontutor.source import names
from lessontutor.source.cells import as_python, statements_in
from lessontutor.teaching.review import all_tasks

# Markdown has code between lines of backticks, in a line between two, and indented.
_QUOTED = re.compile(r"(?s:(?:```|~~~)\w*\n(.*?)(?:```|~~~))|`(.+?)`|((?:^ {4}.*\n*)+)", re.M)


def tells(exercise: Exercise, cell: str, above: Sequence[str] = ()) -> bool:
    """`above` has the cells of code on which this one may rest."""
    if quotes(exercise, cell):
        return True
    if isinstance(exercise, TraceExercise):
        return False
    uncommented = re.sub(r"(?m)^# ?", "", cell)
    pieces = [cell, uncommented]
    if not statements_in(cell):
        pieces += [textwrap.dedent("".join(found)) for found in _QUOTED.findall(cell)]
    answers = (each for piece in dict.fromkeys(pieces) for each in _answers(exercise, piece, above))
    return any(judge(answer, explain=False) for answer in answers)


def _answers(exercise: Exercise, code: str, above: Sequence[str]) -> Iterator[Submission]:
    """Offer some code as an answer to each part. A function may have any name."""
    if exercise.kind is Kind.PROGRAM:
        yield Submission(exercise, as_python(code))
    defined = [getattr(statement, "name", "") for statement in statements_in(code)]
    for part in dict.fromkeys(task.exercise for task in all_tasks(exercise)):
        candidates = defined if part.kind is Kind.FUNCTION else [part.answer_name]
        for name in (name for name in candidates if name in names.set_by(code)):
            texts = gathered(part, [*above, code], len(above), lambda module: None, name)
            yield from (Submission(part, text) for text in texts)


def quotes(exercise: Exercise, text: str) -> bool:
    """Look for the solution, or for one of the functions that it is asked for, in any layout."""

    def bare(code: str) -> str:
        return re.sub(r"#.*|[\s'\"]|\\n", "", code)

    if isinstance(exercise, TraceExercise):
        return bare(exercise.solution) in bare(text)
    tree, asked = ast.parse(exercise.solution), [task.job.name for task in all_tasks(exercise)]
    functions = [node for node in tree.body if getattr(node, "name", None) in asked]
    forms = [exercise.solution, *map(ast.unparse, (tree, *functions))]
    forms += [ast.get_source_segment(exercise.solution, node) or "" for node in functions]
    return any(
        form in bare(text) and form not in bare(exercise.starter) for form in map(bare, forms)
    )
