"""nbval starts a kernel beside its notebook. Lessons save files, so each kernel gets a copy."""

import gc
import os
import shutil
import sys
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import pytest
from nbval import plugin

from lessontutor.faults import STRICT
from scripts.claims import for_any_learner
from tests.notebooks.figures import differences

os.environ[STRICT] = "1"
# The tests start Python hundreds of times, and each would compile IPython and matplotlib anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At its usual pace, the collector spends a tenth of the run on walking pytest's own objects.
gc.set_threshold(50_000)

QUICK_LESSONS = ("00_", "02_")


class KernelInACopy(plugin.RunningKernel):
    def __init__(self, kernel_name, cwd, **options):
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        made_by_running = shutil.ignore_patterns(".*", "__*", "*.py", "*.jsonl")
        shutil.copytree(cwd, self.folder.name, ignore=made_by_running, dirs_exist_ok=True)
        super().__init__(kernel_name, cwd=self.folder.name, **options)

    def stop(self):
        super().stop()
        self.folder.cleanup()


def compare_figures_too(cell, fresh, stored, compare_text=plugin.IPyNbCell.compare_outputs):
    """Compare a run in the form that the refresh stores. nbval itself passes over every PNG."""
    fresh = for_any_learner(cell.cell.source, plugin.coalesce_streams(fresh))
    same_text, changes = compare_text(cell, fresh, stored), differences(stored, fresh)
    cell.comparison_traceback += changes
    return same_text and not changes


plugin.RunningKernel = KernelInACopy
plugin.IPyNbCell.compare_outputs = compare_figures_too

# The browser's driver is in a group of its own, which a learner does not install.
collect_ignore = [] if find_spec("playwright") else ["tests/browser"]


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("slow")
    # A bare `pytest` runs two lessons. `pytest notebooks` runs them all.
    is_bare = item.config.args_source is pytest.Config.ArgsSource.TESTPATHS
    if is_bare and item.path.suffix == ".ipynb" and not item.path.name.startswith(QUICK_LESSONS):
        item.add_marker("slow")
