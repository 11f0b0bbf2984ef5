"""By no way in does anything reach for the network, or leave a tracking identifier behind."""

import os
import platform
import signal
import subprocess
import sys

import pytest
from own_data import write_folders

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"),
    reason="the trap is a seccomp filter for x86-64 Linux",
)

# Native libraries do not pass through Python's audit hooks, so the kernel is asked. The filter kills
# the process, or any child, that makes an IPv4 or IPv6 socket; so nothing can leave even if we fail.
TRAP = """
import ctypes, struct, sys

steps = [(0x20, 0, 0, 0), (0x15, 0, 3, 41), (0x20, 0, 0, 16), (0x15, 2, 0, 2), (0x15, 1, 0, 10)]
steps += [(6, 0, 0, 0x7FFF0000), (6, 0, 0, 0x80000000)]
program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl, header = ctypes.CDLL(None).prctl, struct.pack("HP", len(steps), ctypes.addressof(program))
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, header) == 0
"""
COMMAND = "from tengxie.cli.main import main; sys.exit(main())"
WINDOW = """
import os
from tengxie.cli.main import main
from tengxie.gui.session.reading import Reading

Reading._fill_in = lambda _, pages: os._exit(0 if pages[0].text else 3)
main()
"""
WORKER = """
from multiprocessing import Pipe, get_context
from pathlib import Path
from tengxie.training.background import train_and_tell

ours, theirs = Pipe()
worker = get_context("spawn").Process(target=train_and_tell, args=(*map(Path, sys.argv[1:]), theirs))
worker.start()
worker.join()
sys.exit(worker.exitcode or not Path(sys.argv[2]).exists())
"""


@pytest.fixture
def trapped(tmp_path):
    """Gives the exit status, and what Microsoft's library left in a new home folder."""
    (home := tmp_path / "home").mkdir()
    # onnxruntime also keeps quiet when it sees that it is in CI, which a user's computer is not.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "LANG") if name in os.environ}
    environment = kept | {"HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}

    def trapped(code, *arguments):
        command = [sys.executable, "-c", TRAP + code, *arguments]
        done = subprocess.run(command, env=environment, cwd=tmp_path, timeout=120)
        return done.returncode, list(home.rglob("Microsoft"))

    return trapped


def test_the_trap_works(trapped):
    assert trapped("import socket; socket.socket()")[0] == -signal.SIGSYS


def test_onnxruntime_alone_would_be_caught(trapped):
    if trapped("import onnxruntime") == (0, []):
        pytest.skip("this build of onnxruntime has no telemetry")
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"  # as it is for these tests themselves


def test_the_commands(trapped, neat_file):
    assert trapped(COMMAND, "read", neat_file, "-o", "a.pdf") == (0, [])
    assert trapped(COMMAND, "read", "a.pdf", "-o", "a.docx") == (0, [])
    assert trapped(COMMAND, "notes", neat_file, "-o", "a.xlsx") == (0, [])


def test_the_window(trapped, neat_file):
    assert trapped(WINDOW, neat_file) == (0, [])


def test_importing_the_library_even_with_telemetry_asked_for_elsewhere(trapped):
    code = "import os; os.environ['ORT_DISABLE_TELEMETRY'] = '0'; import tengxie.engine.recogniser"
    assert trapped(code) == (0, [])


def test_the_training_process(trapped, tmp_path):
    assert trapped(WORKER, write_folders(tmp_path / "data", "甲乙", 3), "a.npz") == (0, [])
