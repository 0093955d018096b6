"""Whether this process may compute on a GPU."""

import ctypes
from functools import cache


@cache
def gpu_fault() -> str | None:
    """Why no GPU can be used, if so. torch also counts a GPU that is too old for it, so this runs a kernel."""
    import torch

    try:
        torch.ones(1, device="cuda").add(1).item()
    except (RuntimeError, AssertionError) as error:  # a build for CPUs asserts
        return str(error).strip().splitlines()[0]
    return None


def has_gpu() -> bool:
    """Without NVIDIA's driver this answers at once, where importing torch takes seconds."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return not gpu_fault()


def torch_device() -> str:
    return "cpu" if gpu_fault() else "cuda"
