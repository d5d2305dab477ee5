"""The course's own kernel, started as a server starts it."""

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from chesslessons.exercises.course import COURSE


@pytest.mark.slow
def test_it_starts_where_encryption_is_required(tmp_path):
    specs = KernelSpecManager(kernel_dirs=[str(COURSE.jupyter / "kernels")])
    manager = KernelManager(kernel_spec_manager=specs, transport_encryption="required")
    manager.start_kernel(cwd=str(tmp_path))
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(120)
        assert client.execute_interactive("check")["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
