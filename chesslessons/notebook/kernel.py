"""An IPython extension that every lesson's kernel loads, before any cell has run."""

import re
import sys
from typing import Any

import chesslessons  # This also makes %%program work from the start.
from chesslessons.notebook.history import failed_run
from chesslessons.notebook.session import saved_cells

FORGOTTEN = "Python forgets everything when it restarts, and each time you come back."
RUN_ABOVE = "Choose Run > Run All Above Selected Cell in the menu. Then run this cell again."
SQUARE_OR_MOVE = r"[KQRBN]?[a-h]?x?[a-h][1-8]"


def load_ipython_extension(shell: Any) -> None:
    # The work folder comes last, so a learner's chess.py or random.py never hides a library.
    sys.path[:] = [*(place for place in sys.path if place), ""]

    def remind(result: Any) -> None:
        if result and result.error_in_exec:
            *earlier, _ = shell.history_manager.input_hist_raw
            if advice := reminder(result.error_in_exec, result.info.raw_cell, earlier):
                print(advice)

    shell.events.register("post_run_cell", remind)


def reminder(error: BaseException, cell: str, already_run: list[str]) -> str | None:
    """Say what to do about an unknown name: mend a cell, run a cell, or add quotes."""
    if type(error) is not NameError or not error.name:
        return None
    name = error.name
    if (run := failed_run(name)) and run.source != cell:
        return (
            f"Python does not know '{name}', because the cell above that should make it ended "
            "with an error.\nMend that cell first and run it. Then run this cell again."
        )
    waiting = [source for source in _cells_above(cell) if source not in already_run]
    imported = any("chesslessons" in source for source in already_run)
    if any(_defines(source, name) for source in waiting) or (
        name in chesslessons.__all__ and not imported
    ):
        return f"Python does not know '{name}' yet. {FORGOTTEN}\n{RUN_ABOVE}"
    if re.search(rf"^\s*(check|step_through)\([^,]*,\s*{re.escape(name)}\s*[,)]", cell, re.M):
        return (
            f"This check looks for your answer under the name '{name}', and there is none yet.\n"
            "Run the exercise's cell first, and keep that name in it. Then run this cell again."
        )
    is_whole_value = re.search(rf"^\w+ *= *{re.escape(name)} *(#.*)?$", cell, re.M)
    if is_whole_value or re.fullmatch(SQUARE_OR_MOVE, name):
        return f'If {name} is meant as text, it needs quotes around it: "{name}".'
    return None


def _cells_above(cell: str) -> list[str]:
    """The saved code cells above this one; none if it has been edited since the last save."""
    sources = [saved.source for saved in saved_cells() if saved.is_code]
    return sources[: sources.index(cell)] if cell in sources else []


def _defines(source: str, name: str) -> bool:
    word = re.escape(name)
    imports = rf"(from \S+ )?import (\([^)]*|.*)\b{word}\b"
    pattern = rf"^(def {word}\(|{word} *=[^=]|{imports})"
    return not source.startswith("%%") and re.search(pattern, source, re.M) is not None
