"""Kill an editor in the midst of saving and autosaving, and see what is left. Also used by the tests."""

import subprocess
import sys
import time
from pathlib import Path

from tengxie.engine.document.model import Document
from tengxie.engine.document.storage.document_file import open_document, save_document
from tengxie.engine.document.storage.drafts import Draft

from .killed_editor import __file__ as editor
from .killed_editor import number_in


def work_lost_by_a_kill(document: Document, folder: Path, seconds: float) -> float:
    """The age of the oldest correction that is lost. Raises an error if any file is left damaged."""
    save_document(document, path := folder / "work.tengxie")
    with subprocess.Popen(
        [sys.executable, editor, path, folder / "unsaved"], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout is not None
        lines = [process.stdout.readline()]
        time.sleep(seconds)
        process.kill()
        killed_at = time.time()
        lines += process.stdout.readlines()
    drafts = [Draft(each) for each in folder.glob("unsaved/*") if each.is_dir()]
    left = [open_document(path), *(draft.recover() for draft in drafts if draft.exists)]
    assert all(len(each.pages) == len(document.pages) for each in left)
    kept = max(map(number_in, left))
    return (
        killed_at - float(lines[kept].split()[1])
        if kept < len(lines) and lines[kept].endswith(b"\n")
        else 0.0
    )
