"""Tengxie turns handwritten Chinese pages into typed text."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# onnxruntime starts reporting to Microsoft as it is imported, unless this is set. Every way into
# Tengxie passes here first, and child processes inherit the setting.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.7.0"
__all__ = ["Document", "TengxieError", "export", "ledger", "read", "read_banknotes", "tally"]

if TYPE_CHECKING:
    from .api import export, ledger, read, read_banknotes, tally
    from .engine.core.errors import TengxieError
    from .engine.document.model import Document
else:

    def __getattr__(name):
        """The engine is imported on first use, so that importing `tengxie` is instant."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)

    def __dir__():
        return [*__all__, "__version__"]
