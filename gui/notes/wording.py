"""What the window says about banknotes."""

from collections.abc import Sequence

from ...engine.document import Note
from ...engine.notes.designs import Design
from ...engine.notes.tally import Entry, Flag, counts_of, in_capitals, total_of
from ..language import tr


def value_text(note: Note | Design) -> str:
    if not note.value:
        return tr("Not recognised")
    return (
        tr("{0} yuan").format(round(note.value))
        if note.value >= 1
        else tr("{0} jiao").format(round(10 * note.value))
    )


def kind_text(note: Note | Design) -> str:
    pattern = tr("series {0}, front") if note.side == "front" else tr("series {0}, back")
    return pattern.format(note.series) if note.value else ""


def remarks_text(entry: Entry) -> str:
    remarks = {
        Flag.NOT_RECOGNISED: tr("Not counted"),
        Flag.DOUBTFUL_VALUE: tr("Check the value"),
        Flag.DOUBTFUL_SERIAL: tr("Check the serial"),
        Flag.NO_SERIAL: tr("Serial unreadable"),
        Flag.REPEATED_SERIAL: tr("Serial repeated"),
        Flag.BACK_OF_A_FRONT: tr("Back of another?"),
    }
    return "\n".join(f"⚠ {remarks[flag]}" for flag in entry.flags)


def total_text(entries: Sequence[Entry]) -> str:
    total = total_of(entries)
    return tr("Total: ¥{0}  ({1})").format(f"{total:,}", in_capitals(total))


def counts_text(entries: Sequence[Entry]) -> str:
    counts = counts_of(entries)
    parts = [tr("Notes: {0}").format(sum(counts.values()))]
    parts += [f"{value_text(Note((), float(value)))} × {count}" for value, count in counts.items()]
    if flagged := sum(bool(entry.flags) for entry in entries):
        parts.append("⚠ " + tr("Rows to look at: {0}").format(flagged))
    return "   |   ".join(parts)
