"""What the window says about banknotes."""

from collections.abc import Sequence

from ...engine.banknotes.designs import Design
from ...engine.banknotes.tally import Entry, Flag, counts_of, is_incomplete, total_of
from ...engine.document.model import Banknote
from ...engine.language.numerals import in_capitals
from .language import tr


def value_text(banknote: Banknote | Design) -> str:
    if not banknote.value:
        return tr("Not recognised")
    return (
        tr("{0} yuan").format(round(banknote.value))
        if banknote.value >= 1
        else tr("{0} jiao").format(round(10 * banknote.value))
    )


def kind_text(banknote: Banknote | Design) -> str:
    pattern = tr("series {0}, front") if banknote.side == "front" else tr("series {0}, back")
    return pattern.format(banknote.series) if banknote.value else ""


def remarks_text(entry: Entry) -> str:
    remarks = {
        Flag.NOT_RECOGNISED: tr("Not counted"),
        Flag.DOUBTFUL_VALUE: tr("Check the value"),
        Flag.JOINED: tr("Two pieces: one note?"),
        Flag.DOUBTFUL_SERIAL: tr("Check the serial"),
        Flag.NO_SERIAL: tr("Serial unreadable"),
        Flag.REPEATED_SERIAL: tr("Serial repeated"),
        Flag.BACK_OF_A_FRONT: tr("Back of another?"),
        Flag.UNCOUNTED: tr("More in this photo?"),
    }
    return "\n".join(f"⚠ {remarks[flag]}" for flag in entry.flags)


def total_text(entries: Sequence[Entry]) -> str:
    total = total_of(entries)
    pattern = tr("At least ¥{0}  ({1})") if is_incomplete(entries) else tr("Total: ¥{0}  ({1})")
    return pattern.format(f"{total:,}", in_capitals(total))


def counts_text(entries: Sequence[Entry]) -> str:
    counts = counts_of(entries)
    parts = [tr("Notes: {0}").format(sum(counts.values()))]
    parts += [
        f"{value_text(Banknote((), float(value)))} × {count}" for value, count in counts.items()
    ]
    if flagged := sum(bool(entry.flags) for entry in entries):
        parts.append("⚠ " + tr("Rows to look at: {0}").format(flagged))
    return "   |   ".join(parts)
