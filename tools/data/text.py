"""Text for the language model, as one paragraph a line."""

import json
import lzma
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import docx
from tengxie.engine.core.alphabet import HAN

_MOST_CHARACTERS = 8_000_000  # of one kind, so that none swamps the others
_MARKUP = re.compile(r"<[^>]*>|\]\([^)]*\)|[#*`\[]")


def _strings(node: Any, place: str = "") -> Iterator[str]:
    """CMRC's `context` passages; or, from a tree of named places, the whole name of each leaf."""
    if isinstance(node, list):
        yield from (text for each in node for text in _strings(each, place))
    elif isinstance(node, dict):
        if "context" in node or ("name" in node and not node.get("children")):
            yield node.get("context") or place + node["name"]
        else:
            yield from _strings(list(node.values()), place + node.get("name", ""))


def _paragraphs(path: Path) -> Iterable[str]:
    if path.suffix == ".docx":
        return (each.text for each in docx.Document(str(path)).paragraphs)
    text = path.read_text(encoding="utf-8-sig")
    return (
        _strings(json.loads(text)) if path.suffix == ".json" else _MARKUP.sub("", text).splitlines()
    )


def convert_text(paths: Iterable[Path], target: Path) -> None:
    tidy = (" ".join(each.split()) for path in paths for each in _paragraphs(path))
    text = "".join(f"{each}\n" for each in dict.fromkeys(tidy) if re.search(HAN, each))
    target.write_bytes(lzma.compress(text[: text.rfind("\n", 0, _MOST_CHARACTERS) + 1].encode()))
