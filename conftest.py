"""nbval starts a kernel beside its notebook. Lessons save files, so each kernel gets a copy."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from nbval import plugin

from chesslessons.checking.faults import STRICT

os.environ[STRICT] = "1"


class KernelInACopy(plugin.RunningKernel):
    def __init__(self, kernel_name, cwd, **options):
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        for notebook in Path(cwd).glob("*.ipynb"):
            shutil.copy(notebook, self.folder.name)
        super().__init__(kernel_name, cwd=self.folder.name, **options)

    def stop(self):
        super().stop()
        self.folder.cleanup()


plugin.RunningKernel = KernelInACopy

# The browser's driver is in a group of its own, which a learner does not install.
collect_ignore = [] if find_spec("playwright") else ["tests/browser"]


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("slow")
