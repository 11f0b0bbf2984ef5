"""What the window says about signatures."""

from ...engine.document.model import Document, Signatures
from ...engine.export.flow import untyped_names
from ..common.language import tr

_NAMES_SHOWN = 6


def signature_choices() -> dict[Signatures, str]:
    return {
        Signatures.TYPED: tr("Type the signatures"),
        Signatures.BLANK: tr("Leave blanks to sign again"),
        Signatures.PICTURE: tr("Keep signatures and seals as pictures"),
    }


def signatures_notice(*documents: Document) -> str:
    sentences = {
        Signatures.BLANK: tr("These signatures are left blank: {0}."),
        Signatures.PICTURE: tr("These signatures are kept as pictures: {0}."),
    }
    return " ".join(
        sentences[signatures].format(
            "、".join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
        )
        for signatures, names in untyped_names(*documents).items()
    )
