"""Where the public data lies, how its writers are split, and where what is built goes."""

import lzma
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

_CHECKOUT = Path(__file__).parents[2]
# So many in so many of each set's `train` writers are kept from the SVM, which is too sure of its
# own samples, and tune the search. More essays would outweigh adults' writing there.
PROSE = {"casia-pages": (2, 3), "casia-lines": (1, 1), "essays": (1, 7)}


class Split(Enum):
    """CASIA-OLHWDB1.1 writers. Weights are fitted on TRAIN and TUNE, never on MEASURE."""

    TRAIN = range(1001, 1213)
    TUNE = range(1213, 1221)
    MEASURE = range(1221, 1229)


@dataclass(frozen=True)
class Sources:
    data: Path  # the data folder described in docs/models.md
    work: Path  # npm packages, caches and checkpoints
    is_trial: bool = False  # every step runs on a little data, to show that it works
    minutes: float | None = None
    refine: bool = False  # start from the shipped network, where there is no checkpoint

    def scaled[Amount](self, full: Amount, trial: Amount) -> Amount:
        return trial if self.is_trial else full

    def training_minutes(self, usual: float) -> float:
        return self.minutes or self.scaled(usual, 0.01)

    def cache(self, name: str) -> Path:
        return _with_folder(self.scaled(self.work, self.work / "trial") / name)

    def output(self, name: str) -> Path:
        """By its place in the checkout, which a trial leaves alone."""
        return _with_folder(self.scaled(_CHECKOUT, self.work / "trial") / name)

    def npm(self, package: str) -> Path:
        return self.work / "node_modules" / package

    def writers(self, split: Split) -> range:
        return split.value[: self.scaled(None, 2)]

    def prose(self, name: str, *splits: Split) -> list[tuple[Path, str]]:
        """Pictures of real running handwriting, with their labels."""
        folder = self.data / "prose" / name / ("measure" if Split.MEASURE in splits else "train")
        rows = (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()[1:]
        cells = [row.split("\t") for row in rows]
        writers = sorted({writer for _, _, writer in cells})
        tuning, among = PROSE[name]
        split_of = {
            writer: Split.TUNE if index % among < tuning else Split.TRAIN
            for index, writer in enumerate(writers)
        }
        return [
            (folder / file, text.replace("\\n", "\n"))
            for file, text, writer in cells
            if Split.MEASURE in splits or split_of[writer] in splits
        ]

    def paragraphs(self, name: str) -> list[str]:
        with lzma.open(self.data / "text" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
            return file.read(self.scaled(-1, 60_000)).splitlines()


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
