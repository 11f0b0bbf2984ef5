"""Start onnxruntime the same way for every network."""

import sys
from importlib.util import find_spec
from pathlib import Path

import onnxruntime

from .errors import ModelError

onnxruntime.disable_telemetry_events()  # Windows' own event tracing ignores ORT_DISABLE_TELEMETRY


def installed_file(package: str, name: str) -> Path:
    """Without importing the package, which may take longer than reading a page."""
    found = find_spec(package)
    if found is None or not found.submodule_search_locations:
        raise ModelError(package)
    return Path(next(iter(found.submodule_search_locations)), name)


def start_session(model: bytes | Path, pooled: bool = True) -> onnxruntime.InferenceSession:
    """A network whose inputs may be huge should not be `pooled`, since the pool never shrinks."""
    options = onnxruntime.SessionOptions()
    # Lines are read side by side on our own threads, which beats splitting each small operator.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two inputs have one shape, so planning only costs
    # On Linux the heap reuses large blocks as well as a pool does, and between networks too.
    options.enable_cpu_mem_arena = pooled and sys.platform != "linux"
    options.log_severity_level = 4  # a fault reaches the user as our own message
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
