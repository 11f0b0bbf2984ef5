"""Tengxie turns handwritten Chinese pages into typed text."""

import os

# onnxruntime starts reporting to Microsoft as it is imported, unless this is set. Every way into
# Tengxie passes here first, and child processes inherit the setting.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.3.0"
