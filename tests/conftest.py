"""Keeps every test apart from the machine that runs it: its Jupyter files, and its speed."""

import pytest

from tests.checking.hurry import unhurried


@pytest.fixture(autouse=True, scope="session")
def own_jupyter_files(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(home / name.lower()))
        yield


@pytest.fixture(autouse=True, scope="session")
def time_to_find_causes():
    with unhurried():
        yield
