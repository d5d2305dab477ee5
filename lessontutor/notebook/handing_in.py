"""The button that downloads a program, under a name that no other part of its homework has."""

from pathlib import Path

from lessontutor.checking.judge import judge
from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.kinds import ProgramExercise
from lessontutor.faults import WrongCall
from lessontutor.files import text_of
from lessontutor.notebook import session
from lessontutor.notebook.answers import from_file
from lessontutor.notebook.buttons import UNSAVED, Buttons
from lessontutor.notebook.live import show_live
from lessontutor.source.assembly import parts_of
from lessontutor.source.cells import code_in, program_file
from lessontutor.source.code import source_text
from lessontutor.work.copies import copies_in

HAND_IN_NAME = "solution.py"


def hand_in(exercise_id: str, *more: str) -> None:
    """Check your program, and show a button that downloads it as solution.py.

    When a homework has two parts and you have written both, each keeps the name of its own file.
    """
    programs = []
    for exercise in dict.fromkeys(map(session.find, (exercise_id, *more))):
        if not isinstance(exercise, ProgramExercise):
            raise WrongCall(
                f"{exercise.id!r} is not a whole program, so there is no file to hand in."
            )
        programs.append(exercise)
    for program in programs:
        _show_button(program, Path.cwd() / program.filename, len(programs) > 1)


def _show_button(exercise: ProgramExercise, path: Path, is_one_of_several: bool) -> None:
    def naming() -> tuple[str, list[str]]:
        return (path.name, []) if is_one_of_several else _name(exercise, path)

    def save(button: Buttons, saved: bool) -> list[str]:
        content, words = _inspect(exercise, path)
        if content is None:
            return words
        name, why = naming()  # The other part may have been written since the button was made.
        button.label = f"Download {name}"
        button.send({"download": name}, [content])
        if not saved:
            words.append(f"If you have edited the program's cell, run it first. {UNSAVED}")
        elif _cell_differs(path.name, source_text(content)):
            words.append(
                "Careful: the program's cell differs from this file. "
                "To hand in the cell, run it first, and then click again."
            )
        return [f"Your browser is downloading it as {name}.", *words, *why]

    show_live(Buttons(save, label=f"Download {naming()[0]}", lines=_inspect(exercise, path)[1]))


def _name(exercise: ProgramExercise, path: Path) -> tuple[str, list[str]]:
    """Choose the name of the download, and say what the learner should know of it."""
    course = session.course()
    ids = [name for parts in course.sets.values() if exercise.id in parts for name in parts]
    others = [course.find(name) for name in ids if name != exercise.id]
    for other in others:
        file = path.with_name(other.answer_name)
        if file.is_file() and not is_untouched(other, text_of(file)):
            return path.name, [
                f"You have written {file.name} too. The parts of one homework need different "
                f"names, so this one is not called {HAND_IN_NAME}. Upload both parts."
            ]
    # On Binder, the other part may be gone with the day on which it was written.
    advice = (
        f"This homework has another part. If you have handed that in as {HAND_IN_NAME} already, "
        f"do not replace it: rename this file to {path.name} before you upload it."
    )
    return HAND_IN_NAME, [advice] if others else []


def _inspect(exercise: ProgramExercise, path: Path) -> tuple[bytes | None, list[str]]:
    """The file as it is now, if it is worth handing in, and what the learner should know of it."""
    content = path.read_bytes() if path.is_file() else b""
    verdict = judge(from_file(exercise, path, source_text(content)))
    if verdict.judged and not verdict.attempted:
        return None, ["There is nothing to hand in yet. Write your program and run its cell."]
    if verdict.passed:
        modules = (part.name for part in parts_of(verdict.source) if part.kind == "module")
        also = [f"It imports {name}.py, so hand that file in too." for name in modules]
        return content, [f"{path.name} passes the check.", *also]
    return content, [f"{path.name} does not pass yet, but you can hand it in.", verdict.message]


def _cell_differs(name: str, text: str) -> bool:
    # A notebook that was renamed is not where its kernel was told. It is the one saved last.
    copies, _ = copies_in(session.folder(), session.course())
    if not copies:
        return False
    copies.sort(key=lambda copy: (copy.path == session.open_notebook(), copy.path.stat().st_mtime))
    sources = [cell.source for cell in copies[-1].cells]
    texts = {code_in(source).strip() for source in sources if program_file(source) == name}
    return bool(texts) and code_in(text).strip() not in texts
