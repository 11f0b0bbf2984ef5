"""Start onnxruntime the same way for every network."""

from importlib.util import find_spec
from pathlib import Path

import onnxruntime

from .errors import ModelError

onnxruntime.disable_telemetry_events()  # Windows' own event tracing ignores ORT_DISABLE_TELEMETRY


def installed_file(package: str, name: str) -> Path:
    """Without importing the package, which may take longer than reading a page."""
    found = find_spec(package)
    if found is None or found.origin is None:
        raise ModelError(package)
    return Path(found.origin).parent / name


def start_session(model: bytes | Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Lines are read side by side on our own threads, which beats splitting each small operator.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two inputs have one shape, so planning only costs
    options.log_severity_level = 4  # a fault reaches the user as our own message
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
