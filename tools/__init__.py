"""Model building and benchmarks. They run from a checkout, and are not installed."""

import os

import tengxie  # noqa: F401 (it turns onnxruntime's telemetry off)

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `tengxie` command does
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
