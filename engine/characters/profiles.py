"""People's handwriting, remembered under a name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from ..core.errors import DamagedFileError, reading
from ..core.files import make_folder, write_file
from ..core.geometry import Box
from ..document.model import Char
from ..document.storage.embeddings import carried_over, shipped_network, with_embedding
from ..document.storage.records import check_version, encode, is_sound, network_of
from .classifier import Classifier
from .glyphs import unpack_glyph

_FORMAT = 2
LONGEST_NAME = 20
_EXAMPLES_OF_EACH = 4


@dataclass(frozen=True)
class _Profile:
    format: int
    chars: list[Char]
    network: int = 0


def _embedded_again(chars: list[Char], network: int) -> list[Char]:
    """From their glyphs. Examples from before glyphs were kept can only be carried over."""
    chars = list(carried_over(chars, network))
    glyphs = {
        at: char.evidence.glyph
        for at, char in enumerate(chars)
        if char.evidence and char.evidence.glyph
    }
    if glyphs:
        embeddings = Classifier().features(np.stack([*map(unpack_glyph, glyphs.values())]))
        for at, embedding in zip(glyphs, embeddings, strict=True):
            chars[at] = with_embedding(chars[at], embedding)
    return chars


class Profiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, name: str) -> Path:
        # In hexadecimal, any name is a safe file name on any system.
        return self._folder / f"{name[:LONGEST_NAME].encode().hex()}.json"

    def names(self) -> list[str]:
        stems = (path.stem for path in self._folder.glob("*.json"))
        return sorted(
            bytes.fromhex(stem).decode(errors="replace") for stem in stems if _is_hexadecimal(stem)
        )

    def load(self, name: str) -> list[Char]:
        path = self._path(name)
        if not path.exists():
            return []
        with reading(name):
            record = path.read_bytes()
            check_version(record, name, _FORMAT)
            chars, network = (
                msgspec.json.decode(record, type=_Profile).chars,
                network_of(record, name),
            )
            if not all(map(is_sound, chars)):
                raise DamagedFileError(name)
            return chars if network == shipped_network() else _embedded_again(chars, network)

    def remember(self, name: str, chars: Iterable[Char]) -> list[Char]:
        """Add confirmed characters. They are sorted and lose their boxes, so no text can be rebuilt."""
        newest = {
            char.evidence.embedding: char for char in (*self.load(name), *chars) if char.evidence
        }
        examples: dict[str, list[Char]] = defaultdict(list)
        for char in newest.values():
            examples[char.text].append(
                Char(char.text, Box(0, 0, 0, 0), confirmed=True, evidence=char.evidence)
            )
        kept = [char for text in sorted(examples) for char in examples[text][-_EXAMPLES_OF_EACH:]]
        make_folder(self._folder)
        write_file(
            self._path(name), encode(_Profile(_FORMAT, kept, shipped_network())), keep_beside=False
        )
        return kept

    def forget(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)


def _is_hexadecimal(stem: str) -> bool:
    return len(stem) % 2 == 0 and set(stem) <= set("0123456789abcdef")
