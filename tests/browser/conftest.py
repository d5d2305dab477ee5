"""Loading JupyterLab takes longer than most tests do, so they share one tab.

Each test still gets new kernels and an untouched work folder.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import FAILED, Lab, find_browser, start_browser, start_server

expect.set_options(timeout=30_000)


def pytest_exception_interact(node):
    node.stash[FAILED] = True


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        reason = "No Chromium or Chrome on PATH, so the browser tests cannot run."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def tab(browser, tmp_path_factory):
    with start_server(tmp_path_factory.mktemp("lab")) as server:
        yield Lab(server, browser)


@pytest.fixture
def put_files_back(tab, tmp_path_factory):
    untouched = tmp_path_factory.mktemp("untouched")
    shutil.copytree(tab.folder, untouched, dirs_exist_ok=True)
    yield
    for path in list(tab.folder.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    shutil.copytree(untouched, tab.folder, dirs_exist_ok=True)
    # The theme is a setting on the server, which the next test shares.
    shutil.rmtree(tab.folder.parent / ".jupyter_config_dir" / "lab", ignore_errors=True)


@pytest.fixture
def lab(tab, put_files_back, request):
    yield tab
    tab.clear(keep_loaded=FAILED not in request.node.stash)
