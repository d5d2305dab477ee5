"""One JupyterLab and one browser for each test file, and a new tab for each test."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, find_browser, start_browser, start_server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        reason = "No Chromium or Chrome on PATH, so the browser tests cannot run."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with start_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(server, browser):
    lab = Lab(server, browser)
    yield lab
    lab.close()
    # The theme is a setting on the server, which the next test shares.
    shutil.rmtree(server.folder.parent / ".jupyter_config_dir" / "lab", ignore_errors=True)
