"""Where the public data lies, and how its writers are split."""

import lzma
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


class Split(Enum):
    """CASIA-OLHWDB1.1 writers. Weights are fitted on TRAIN and TUNE, never on MEASURE."""

    TRAIN = range(1001, 1213)
    TUNE = range(1213, 1221)
    MEASURE = range(1221, 1229)


@dataclass(frozen=True)
class Sources:
    data: Path  # the data folder described in docs/models.md
    work: Path  # npm packages, caches and checkpoints

    def npm(self, package: str) -> Path:
        return self.work / "node_modules" / package

    def paragraphs(self, name: str) -> list[str]:
        with lzma.open(self.data / "text" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
            return file.read().splitlines()
