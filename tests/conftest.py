"""Keeps every test apart from the machine's Jupyter files, and shares one sandbox."""

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.hosts import open_host


@pytest.fixture(autouse=True, scope="session")
def own_jupyter_files(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(home / name.lower()))
        yield


@pytest.fixture(scope="session")
def sandbox():
    with open_host(COURSE.helpers) as host:
        yield host


@pytest.fixture(scope="session")
def trusted():
    with open_host(COURSE.helpers, is_trusted=True) as host:
        yield host
