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
from chesslessons.drawing import painter
from chesslessons.tours import basic_tour
from tests.drawing.pixels import LAYERS
from tests.drawing.test_layers import SIGNS
from tests.notebooks.figures import differences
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


@pytest.mark.parametrize("layer", LAYERS)
def test_a_blank_layer_is_a_difference(layer, monkeypatch):
    options = SIGNS[layer][0]
    stored = draw_board(**options).png()
    monkeypatch.setattr(painter, layer, lambda diagram: ())
    assert differences(shown(stored), shown(draw_board(**options).png()))


@pytest.mark.slow
def test_a_lesson_fails_when_its_figures_have_changed(tmp_path):
    lesson = read(NOTEBOOKS[0])
    blank = "from chesslessons.drawing import painter\npainter._pieces = lambda diagram: ()"
    lesson.cells.insert(0, nbformat.v4.new_code_cell(blank))
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    (tmp_path / "no_text.cfg").write_text("regex: (?s).+\nreplace: text\n", encoding="utf-8")
    command += ["--nbval-sanitize-with", "no_text.cfg"]  # So that only a figure can fail.
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert b"differs from the stored one" in done.stdout, done.stdout
