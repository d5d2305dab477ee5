"""`%%steps`: run a cell in the notebook itself, and record it."""

import ast
import builtins
import linecache
import sys
from contextlib import ExitStack, redirect_stdout
from io import StringIO
from types import CodeType
from typing import Any

from lessontutor.notebook import display, history, session
from lessontutor.notebook.stepper import view
from lessontutor.running import tracing
from lessontutor.running.protocol import Halt, Outcome, Step
from lessontutor.running.writing import in_short
from lessontutor.source.cells import as_python, program_file
from lessontutor.source.code import Code, lines_of
from lessontutor.values import visible

_VALUE = "__value_of_cell__"


def run_in_steps(line: str, cell: str) -> object:
    """Run the rest of this cell, and show it step by step: %%steps"""
    shell, run = session.shell(), history.current()
    above = run.source.partition("%%steps")[0] if run else ""
    source = "\n" * (above.count("\n") + 1) + cell
    is_program = program_file(cell) is not None
    if is_program:
        exec(shell.transform_cell(cell), shell.user_ns)
    # A program knows nothing of the notebook, and leaves nothing behind in it.
    namespace = {"__name__": "__main__"} if is_program else shell.user_ns
    recording = _Recording(as_python(source) if is_program else source)
    try:
        tree, filename = _parsed(recording.text, is_program)
        if not tree.body:
            display.show_note("", "Write some code under `%%steps`, to see it run step by step.")
            return None
        recording.run(compile(tree, filename, "exec", dont_inherit=True), namespace)
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        if not is_program:
            history.current(error)  # The cell's check has to know.
        recording.fail(error)
        return None
    value = namespace.pop(_VALUE, None)
    recording.show(value=value)
    return value


def _parsed(source: str, is_program: bool) -> tuple[ast.Module, str]:
    """Read a cell under its own line numbers, so that it keeps its last value."""
    shell = session.shell()
    blank = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops these.
    text = source if is_program else "\n" * blank + shell.transform_cell(source)
    filename = shell.compile.cache(text, shell.execution_count - 1, raw_code=text)
    tree = ast.parse(text, filename)
    is_silent = is_program or text.rstrip().endswith(";")
    if tree.body and isinstance(last := tree.body[-1], ast.Expr) and not is_silent:
        keep = ast.Assign([ast.Name(_VALUE, ast.Store())], last.value)
        tree.body[-1] = ast.fix_missing_locations(ast.copy_location(keep, last))
    return tree, filename


class _Recording:
    """The steps of one cell, what it printed, and the other cells that its calls went to."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.steps: list[Step] = []
        self.screen = StringIO()
        self.passed_on = 0
        self.starts: dict[str, int] = {}
        """For the file of each cell, how many lines of the text come before it."""
        self.watching = ExitStack()
        self.is_shown = False
        self.stdout, self.input = sys.stdout, builtins.input

    def run(self, code: CodeType, namespace: dict[str, Any]) -> None:
        self.starts[code.co_filename] = 0
        tracer = tracing.picture_recorder(
            self.steps, view.MOST_STEPS, self.screen.tell, self._cut_short, self._lines_before
        )
        with self.watching:
            self.watching.enter_context(redirect_stdout(self.screen))
            self.watching.callback(setattr, builtins, "input", self.input)
            self.watching.callback(sys.settrace, sys.gettrace())
            vars(builtins).update(input=self._ask)
            sys.settrace(tracer)
            exec(code, namespace)

    def show(self, value: object = None, error: Exception | None = None, halt: Halt = "") -> None:
        if self.is_shown:
            return
        self.is_shown = True
        outcome = Outcome(
            self.screen.getvalue(),
            crash=tracing.name_error(error) if error else None,
            halt=halt,
            steps=tuple(self.steps),
        )
        with display.calmly():
            view.show(self._code(), outcome, value="" if value is None else in_short(value))
        if halt or not view.has_room_for(outcome.dialogue):
            self._pass_on()

    def fail(self, error: BaseException) -> None:
        """Tell of an error in the last step or, if the steps do not reach it, in a note."""
        if isinstance(error, SystemExit):
            return self.show()
        if isinstance(error, Exception) and self.steps and not self.is_shown:
            return self.show(error=error)
        if self.steps:
            self.show(halt="time")
        crash = tracing.name_error(error)
        text = f"Later, an error stopped the cell: `{crash.kind}: {visible(crash.text)}`"
        if isinstance(error, KeyboardInterrupt):
            text = "You stopped the cell."
        elif isinstance(error, SyntaxError) and not self.steps:
            text = f"Python cannot read line {error.lineno}, so nothing has run: "
            text += f"`{crash.kind}: {error.msg}`"
        return display.show_note("", text, display.GREY)

    def _cut_short(self) -> None:
        """Show the steps at once, as the cell may never end. It goes on as any cell does."""
        self.watching.close()
        advice = (
            "This cell is too long to record whole. If it does not end, click ■ in the toolbar."
        )
        display.show_note("", advice, display.GREY)
        self.show(halt="steps")

    def _ask(self, prompt: object = "") -> str:
        """Before a question, show what has been printed: the answer may depend on it."""
        self._pass_on()
        answer = self.input(prompt)
        self.screen.write(f"{prompt}{answer}\n")
        self.passed_on = self.screen.tell()
        return answer

    def _pass_on(self) -> None:
        """Print what the stepper has held back, as any cell would have."""
        self.stdout.write(self.screen.getvalue()[self.passed_on :])

    def _lines_before(self, code: CodeType) -> int | None:
        file = code.co_filename
        if file not in self.starts and session.shell().compile.format_code_name(file):
            self.starts[file] = self.text.count("\n") + 1
            self.text += "\n" + "".join(linecache.getlines(file))
        return self.starts.get(file)

    def _code(self) -> Code:
        """Join this cell and, of the others, the functions that have run."""
        lines, starts = self.text.split("\n"), list(self.starts.values())
        ran = {step.line for step in self.steps}
        if len(starts) > 1 and all(line <= starts[1] for line in ran):
            # Python has only closed a generator that was left over from another cell.
            lines, starts = lines[: starts[1]], starts[:1]
        body: list[ast.stmt] = []
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            tree = Code.of(as_python("\n".join(lines[start:end]))).tree
            ast.increment_lineno(tree, start)
            body += [node for node in tree.body if not start or ran & set(lines_of(node))]
        others = tuple((start, "") for start in starts[1:])
        return Code("\n".join(lines), ast.Module(body, []), other_cells=others)
