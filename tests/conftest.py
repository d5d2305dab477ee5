"""Keeps every test away from the Jupyter files of whoever runs it."""

import pytest


@pytest.fixture(autouse=True, scope="session")
def own_jupyter_files(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(home / name.lower()))
        yield
