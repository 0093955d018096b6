"""A GPU that torch counts but cannot use. None is needed: the first kernel is made to fail as it does on one."""

import pytest
import torch

from prereq.core import device
from prereq.core.errors import UserError
from prereq.health import doctor
from prereq.health.finding import WARNING
from prereq.ingest.speech import runtime


@pytest.fixture
def old_gpu(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nMore detail")

    monkeypatch.setattr(torch, "ones", fail)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    device.gpu_fault.cache_clear()
    yield
    device.gpu_fault.cache_clear()


def test_an_old_gpu_falls_back_to_the_cpu_and_doctor_says_why(old_gpu):
    assert not runtime.uses_gpu("auto")
    with pytest.raises(UserError, match="no kernel image"):
        runtime.uses_gpu("cuda")
    finding = doctor._device()
    assert finding.level == WARNING
    assert "CPU cores" in finding.text
    assert "no kernel image" in finding.text
