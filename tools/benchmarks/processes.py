"""Time a whole process, and find its peak memory."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

TENGXIE = (sys.executable, "-m", "tengxie")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    status: int
    output: str  # with the messages


def script(name: str) -> tuple[str, str]:
    return sys.executable, str(Path(__file__).with_name(name))


def run(*command: object) -> Run:
    # A child's peak starts from its parent's size, so a small go-between starts it and reports.
    go_between = (
        "import os, subprocess, sys, time; start = time.perf_counter(); "
        "_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0); "
        "print('\\n', time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))"
    )
    environment = {
        name: value for name, value in os.environ.items() if not name.endswith("_THREADS")
    }
    done = subprocess.run(
        [sys.executable, "-S", "-c", go_between, *map(str, command)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment | {"QT_QPA_PLATFORM": "offscreen", "STARTED_AT": str(time.time())},
        encoding="utf-8",
        errors="replace",
        check=True,
    )
    output, _, last = done.stdout.rstrip().rpartition("\n")
    seconds, kilobytes, status = last.split()
    return Run(float(seconds), int(kilobytes) / 1024, int(status), output)


def race(commands: Mapping[str, Sequence[object]], rounds: int) -> dict[str, Run]:
    """In turn, round after round. Gives the median time and the highest peak of each."""
    runs = [{name: run(*command) for name, command in commands.items()} for _ in range(rounds)]
    if failed := [each for results in runs for each in results.values() if each.status]:
        raise SystemExit(failed[0].output)
    return {
        name: Run(
            statistics.median(each[name].seconds for each in runs),
            max(each[name].megabytes for each in runs),
            0,
            runs[-1][name].output,
        )
        for name in commands
    }
