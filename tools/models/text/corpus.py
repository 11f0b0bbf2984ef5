"""Gather the text that the language model learns from."""

import re
from importlib import resources

from tengxie.engine.core.alphabet import FULL_WIDTH

from ..sources import Sources
from .everyday import sample_everyday_text
from .templates import Papers

_HELD_OUT_EVERY = 25
_FORMS = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if chr(code) not in FULL_WIDTH}
    | FULL_WIDTH
    | {"○": "〇", "¥": "￥", "〔": "（", "〕": "）", "「": "“", "」": "”", "·": "."}
)


def tidy(paragraph: str) -> str:
    """Spell a paragraph in the characters that the engine reads."""
    return re.sub(r"[\s_^<>]+", "", paragraph.translate(_FORMS))


def held_out_paragraphs(sources: Sources, name: str) -> list[str]:
    return [tidy(paragraph) for paragraph in sources.paragraphs(name)[::_HELD_OUT_EVERY]]


def _dictionary_words(sources: Sources) -> list[str]:
    jieba = (resources.files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines()
    words = []
    for entry in jieba[: sources.scaled(None, 500)] + sources.paragraphs("words"):
        word, count, *_ = [*entry.split(), "1"]
        if len(word) > 1 and count.isdigit():
            words += [word] * min(4, len(count))
    return words


def gather_paragraphs(sources: Sources) -> list[str]:
    paragraphs = []
    for name, copies in {"contracts": 1, "laws": 1, "news": 1, "encyclopedia": 2}.items():
        numbered = enumerate(sources.paragraphs(name))
        # Laws and news repeat whole paragraphs, which would count as many independent uses.
        paragraphs += [
            *dict.fromkeys(text for at, text in numbered if at % _HELD_OUT_EVERY)
        ] * copies
    places = sources.paragraphs("places")
    papers = Papers("training", places, seed=0)
    for _ in range(sources.scaled(9000, 20)):
        paragraphs += papers.write()
    paragraphs += (
        places
        + _dictionary_words(sources)
        + sample_everyday_text(sources.scaled(400_000, 50), seed=0)
    )
    return [tidy(paragraph) for paragraph in paragraphs]
