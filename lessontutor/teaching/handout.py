"""Make the students' copy of a file of exercises, and of its notebook."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode, v4

from lessontutor.checking.judge import judge_source
from lessontutor.exercises.course import Course, Lesson, read_lesson
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.played import refuse_if_played
from lessontutor.exercises.traces import TraceExercise
from lessontutor.faults import WrongCall
from lessontutor.source.cells import ANSWER_CELL, MAGIC_LINE, checked_in, program_file
from lessontutor.source.names import set_by
from lessontutor.teaching.review import all_tasks, solution_fault
from lessontutor.teaching.telling import quotes, tells
from lessontutor.teaching.withholding import Copy
from lessontutor.values import cut
from lessontutor.words import in_a_row
from lessontutor.work.saved import METADATA_KEY


class Handout(NamedTuple):
    file: Path
    notebook: Path
    left_out: list[str]
    """Which cells of the teacher's notebook the students do not get, and why."""


def hand_out(course: Course, file: Path, folder: Path) -> Handout:
    """Write the two files, or raise WrongCall and write nothing."""
    lesson, copy = read_lesson(file), Copy(file)
    for exercise in lesson.exercises:
        refuse_if_played(exercise, "copy to make", "Take it out of the file: its lesson has it.")
    targets = [folder / file.name, folder / Path(lesson.notebook).name]
    if taken := [target for target in targets if target.exists()]:
        raise WrongCall(f"{taken[0]} is there already. Name another folder with --out.")
    try:
        if faults := [f"{e.id}: {fault}" for e in lesson.exercises if (fault := solution_fault(e))]:
            raise WrongCall(faults[0])
        source, notebook = copy.source(lesson), _teachers_notebook(lesson, file)
        left_out = _for_students(notebook, course, lesson)
        given = {task.exercise.given for each in lesson.exercises for task in all_tasks(each)}
        with TemporaryDirectory() as scratch:
            (trial := Path(scratch, file.name)).write_text(source, encoding="utf-8")
            for ours, theirs in zip(lesson.exercises, read_lesson(trial).exercises, strict=True):
                if not judge_source(theirs, ours.solution).passed:
                    raise WrongCall(f"The solution of {ours.id} does not pass on the copy.")
                if quotes(ours, copy.rules_source()) or any(tells(ours, code) for code in given):
                    places = "a `given`, or a function such as `judge`"
                    raise WrongCall(f"The solution of {ours.id} is also in {places}. Take it out.")
    except (ValueError, TypeError, SyntaxError) as problem:
        raise WrongCall(f"Nothing was written. {problem}") from problem
    folder.mkdir(parents=True, exist_ok=True)
    for target, text in zip(targets, (source, nbformat.writes(notebook)), strict=True):
        target.write_text(text, encoding="utf-8")
    return Handout(targets[0], targets[1], left_out)


def _teachers_notebook(lesson: Lesson, file: Path) -> NotebookNode:
    own = file.with_name(Path(lesson.notebook).name)
    notebook: NotebookNode = nbformat.read(own, 4) if own.exists() else _generated(lesson)
    notebook.metadata.pop("widgets", None)
    notebook = v4.upgrade(notebook)
    return notebook


def _for_students(notebook: NotebookNode, course: Course, lesson: Lesson) -> list[str]:
    """Take the answers, the outputs and the notes out of a notebook, and list the cells that go."""
    kept: list[NotebookNode] = []
    left_out = []
    for number, cell in enumerate(notebook.cells, 1):
        above = [each.source for each in kept if each.cell_type == "code"]
        if why := _why_left_out(cell, above, lesson):
            first_line = cut(cell.source.strip().partition("\n")[0], 50)
            left_out.append(f"Cell {number} {why}: {first_line}")
        else:
            kept.append(cell)
    notebook.cells = kept
    cells = [cell for cell in kept if cell.cell_type == "code"]
    if lesson.file and not any("use_exercises(" in cell.source for cell in cells):
        start = f"from {course.name} import check, hint, use_exercises\n\n"
        notebook.cells.insert(0, v4.new_code_cell(f'{start}use_exercises("{lesson.file.name}")'))
    for exercise in lesson.exercises:
        if not (answers := [cell for cell in cells if _is_answer(cell, exercise)]):
            check = f'check("{exercise.id}")'
            raise WrongCall(f"{lesson.notebook} needs a cell that has an answer and then {check}.")
        for cell in answers:
            cell.source = exercise.cell(exercise.starter)
        answers[0].metadata[METADATA_KEY] = {"exercise": exercise.id}
        if re.fullmatch(r"[\w-]{1,57}", exercise.id, re.ASCII):
            answers[0].id = ANSWER_CELL + exercise.id
    for cell in cells:
        cell.update(outputs=[], execution_count=None)
    return left_out


def _why_left_out(cell: NotebookNode, above: list[str], lesson: Lesson) -> str | None:
    if cell.cell_type == "code" and any(_is_answer(cell, each) for each in lesson.exercises):
        return None
    if cell.metadata.get("slideshow", {}).get("slide_type") == "notes":
        return "is of the slide type Notes"
    solved = [each.id for each in lesson.exercises if tells(each, cell.source, above)]
    return f"solves {in_a_row(solved)}" if solved else None


def _generated(lesson: Lesson) -> NotebookNode:
    cells = [v4.new_markdown_cell(f"# {lesson.title}")]
    for number, exercise in enumerate(lesson.exercises, 1):
        cells.append(v4.new_markdown_cell(f"## Exercise {number} · {exercise.id}"))
        if exercise.given:
            cells.append(v4.new_code_cell(exercise.given.strip()))
        if isinstance(exercise, TraceExercise):
            cells.append(v4.new_markdown_cell(f"```python\n{exercise.code.strip()}\n```"))
        cells.append(v4.new_code_cell(metadata={METADATA_KEY: {"exercise": exercise.id}}))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    return notebook


def _is_answer(cell: NotebookNode, exercise: Exercise) -> bool:
    defined = {*set_by(cell.source), program_file(cell.source)}
    is_marked = cell.metadata.get(METADATA_KEY, {}).get("exercise") == exercise.id
    holds_it = exercise.answer_name in defined or bool(MAGIC_LINE.search(cell.source))
    return is_marked or (holds_it and exercise.id in checked_in(cell.source))
