import json
from dataclasses import replace

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work import workfolder


@pytest.fixture(scope="session")
def next_edition(tmp_path_factory):
    """Today's course with a line added to each lesson, so that all of them are new editions."""
    originals = tmp_path_factory.mktemp("originals")
    for name in workfolder.lesson_names(COURSE):
        notebook = json.loads((COURSE.originals / name).read_bytes())
        notebook["cells"].append(nbformat.v4.new_markdown_cell("New."))
        (originals / name).write_text(json.dumps(notebook), encoding="utf-8")
    return replace(COURSE, originals=originals)
