"""What the window says about signatures and sizes of text."""

from ...engine.document.model import Document, Signatures
from ...engine.export.signing import untyped_names
from ..common.language import tr

_NAMES_SHOWN = 6


def signature_choices() -> dict[Signatures, str]:
    return {
        Signatures.TYPED: tr("Type the signatures"),
        Signatures.BLANK: tr("Leave blanks to sign again"),
        Signatures.PICTURE: tr("Keep signatures and seals as pictures"),
    }


def size_choices() -> dict[int, str]:
    return {
        12: tr("Small text"),
        14: tr("Normal text"),
        16: tr("Large text"),
        20: tr("Very large text"),
    }


def signatures_notice(document: Document) -> str:
    sentences = {
        Signatures.BLANK: tr("These signatures are left blank: {0}."),
        Signatures.PICTURE: tr("These signatures are kept as pictures: {0}."),
    }
    return " ".join(
        sentences[signatures].format(
            "、".join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
        )
        for signatures, names in untyped_names(document).items()
    )
