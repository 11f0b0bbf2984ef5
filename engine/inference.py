"""Start onnxruntime the same way for every network."""

from pathlib import Path

import onnxruntime

onnxruntime.disable_telemetry_events()


def start_session(model: bytes | Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Lines are read side by side on our own threads, which beats splitting each small operator.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
