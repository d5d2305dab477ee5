"""The lessons travel with the package, and conda gets the same course as uv."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work.workfolder import course_files

ROOT = Path(__file__).parents[1]


def test_conda_is_asked_for_every_dependency_in_the_same_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"^ *- (\S+)", text.replace("matplotlib-base", "matplotlib"), re.M)
    assert set(project["dependencies"]) <= set(listed)


@pytest.mark.skipif(not shutil.which("uv"), reason="Building the wheel needs uv.")
def test_a_wheel_built_from_the_sdist_holds_the_whole_course(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    for path in (*(ROOT / "chesslessons").rglob("*.*"), *(ROOT / "lessontutor").rglob("*.*")):
        if "__pycache__" not in path.parts and not path.name.startswith("."):
            assert (tmp_path / "site" / path.relative_to(ROOT)).exists()

    (shared,) = (tmp_path / "site").glob("*.data/data/share/jupyter/labextensions")
    assert (shared / "chesslessons-slides" / "remoteEntry.js").exists()

    # Only the copy from the wheel has this file, so it shows where the lessons came from.
    (tmp_path / "site" / "chesslessons" / "notebooks" / "from-the-wheel.txt").touch()
    command = [sys.executable, "-m", "chesslessons", "--no-launch"]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    for name in [*course_files(COURSE), "from-the-wheel.txt"]:
        assert (tmp_path / "my-lessons" / name).exists()
