"""nbval's run of the lessons compares their figures too. These tests show that it can fail."""

import os
import shutil
import subprocess
import sys
from base64 import b64encode
from dataclasses import replace
from io import BytesIO

import nbformat
import pytest
from PIL import Image

from chesslessons import draw_board, draw_tour
from chesslessons.tours import basic_tour
from tests.drawing.pixels import LAYERS
from tests.notebooks.figures import differences, figures
from tests.notebooks.lessons import NOTEBOOKS, read

ROOT = NOTEBOOKS[0].parents[1]


def shown(*pngs):
    return [{"data": {"image/png": b64encode(png).decode()}} for png in pngs]


def test_another_palette_or_other_smoothing_is_no_difference():
    picture, softer = draw_tour(basic_tour("d4")), BytesIO()
    image = Image.open(BytesIO(picture.png())).convert("RGB")
    nudge = (1, 0, 0.25, 0, 1, 0.25)
    nudged = image.transform(image.size, Image.Transform.AFFINE, nudge, Image.Resampling.BILINEAR)
    nudged.save(softer, "PNG")
    for fresh in (replace(picture, colours=256).png(), softer.getvalue()):
        assert fresh != picture.png()
        assert not differences(shown(picture.png()), shown(fresh))


@pytest.mark.parametrize(
    "change", [{"path": "a1"}, {"first_number": 6}, {"dots": "h8"}, {"rows": 7}], ids=str
)
def test_one_jump_digit_or_dot_is_a_difference(change):
    before = {"path": "a1 b3", "first_number": 5}
    stored, fresh = draw_board(**before).png(), draw_board(**before | change).png()
    assert differences(shown(stored), shown(fresh))


def test_a_missing_figure_is_a_difference():
    assert differences(shown(draw_board().png()), [])


def nbval_without(layer, notebooks, folder):
    """Run notebooks as the project's own tests do, after a first cell that blanks a layer."""
    shutil.copy(ROOT / "conftest.py", folder)
    shutil.copy(NOTEBOOKS[0].with_name("games.txt"), folder)
    blank = f"from chesslessons.drawing import painter\npainter.{layer} = lambda diagram: ()"
    for number, notebook in enumerate(notebooks):
        notebook.cells.insert(0, nbformat.v4.new_code_cell(blank))
        nbformat.write(notebook, folder / f"{number:02}.ipynb")
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    (folder / "no_text.cfg").write_text("regex: (?s).+\nreplace: text\n", encoding="utf-8")
    command += ["--nbval-sanitize-with", "no_text.cfg"]  # So that only a figure can fail.
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    return done.stdout.decode(errors="replace")


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS)
def test_the_lessons_fail_when_a_layer_is_blank(layer, tmp_path):
    def count(notebook):
        return sum(len(figures(cell.get("outputs", ()))) for cell in notebook.cells)

    lessons = sorted(map(read, NOTEBOOKS), key=count, reverse=True)
    report = nbval_without(layer, lessons, tmp_path)
    assert "differs from the stored one" in report, report
