"""Edits to boxes, each of which reads the ink that the box now holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

import numpy as np

from ...core.alphabet import is_chinese
from ...core.geometry import Box, enclose
from ..model import Char, Line, Page, Place
from .chars import deleted, replace_chars, splice_lines, split_line
from .merging import merge_into_line
from .placing import insert_char, insert_line

_MOST_AT_ONCE = 12
_COVERED = 0.85  # a neighbour with so much of it in a resized box is taken in
_BARE = 6  # the mean darkness of paper with nothing on it, out of 255


def places_to_teach(page: Page) -> list[Place]:
    """Characters typed where nothing was written get only slivers."""
    return [
        place
        for place, char in page.places()
        if char.confirmed
        and not char.evidence
        and is_chinese(char.written)
        and 0.5 < char.box.width / max(1, char.box.height) < 2
    ]


class BoxReader(Protocol):
    """Reads parts of one page's picture."""

    def read_char(
        self, page: Page, box: Box, before: Sequence[Char], after: Sequence[Char]
    ) -> Char: ...

    def read_line(self, page: Page, box: Box) -> Line: ...

    def ink_within(self, box: Box) -> float: ...


@dataclass(frozen=True)
class BoxEditor:
    """Each edit returns the new page and the place of what it made."""

    reader: BoxReader

    def _read_in_place(self, page: Page, place: Place) -> Page:
        assert place.char is not None
        chars, box = page.lines[place.line].chars, page.box_at(place)
        before, after = chars[: place.char], chars[place.char + 1 :]
        char = self.reader.read_char(page, box, before, after)
        return replace_chars(page, {place: [replace(char, drawn=True)]})

    def with_evidence(self, page: Page) -> Page:
        """Read the ink under characters that were typed into new boxes, so that they teach too."""
        inked = (
            at for at in places_to_teach(page) if self.reader.ink_within(page.box_at(at)) > _BARE
        )
        for place in list(islice(inked, _MOST_AT_ONCE)):
            char = page.char_at(place)
            evidence = self.reader.read_char(page, char.box, (), ()).evidence
            page = replace_chars(page, {place: [replace(char, evidence=evidence)]})
        return page

    def reshape(self, page: Page, place: Place, box: Box) -> tuple[Page, Place]:
        if place.char is None:
            line = replace(page.lines[place.line], arranged=True)
            fresh = replace(line, chars=self.reader.read_line(page, box).chars)
            changed = replace(merge_into_line(line.chars, fresh, page.direction_of(line)), box=box)
            return splice_lines(page, place.line, place.line + 1, [changed]), place
        old = page.char_at(place)
        char = replace(old, box=box, drawn=True)
        if box.intersection(old.box).area:
            covered = {
                at: [deleted(each)]
                for at, each in page.places()
                if at.line == place.line
                and each.written.isalnum()
                and not each.confirmed
                and box.intersection(each.box).area > _COVERED * each.box.area
            }
            page = replace_chars(page, covered | {place: [char]})
        else:  # carried elsewhere, so its place in the text changes too
            page, place = insert_char(replace_chars(page, {place: []}), char)
        return page if old.confirmed else self._read_in_place(page, place), place

    def add_char(self, page: Page, box: Box) -> tuple[Page, Place]:
        page, place = insert_char(page, Char("", box))
        return self._read_in_place(page, place), place

    def add_line(self, page: Page, box: Box) -> tuple[Page, Place]:
        line = self.reader.read_line(page, box)
        chars = tuple(replace(char, drawn=True) for char in line.chars) or (
            Char("", box, 0.0, True, drawn=True),
        )
        page, index = insert_line(page, replace(line, chars=chars, arranged=True))
        return page, Place(index)

    def split(self, page: Page, place: Place) -> tuple[Page, Place]:
        """A character where it has least ink; a line at its widest gap."""
        direction = page.direction_of(page.lines[place.line])
        if place.char is None:
            chars = [
                (at, char) for at, char in enumerate(page.lines[place.line].chars) if char.has_box
            ]
            positions = [char.box.position_along(direction) for _, char in chars]
            if len(chars) < 2:
                return page, place
            return split_line(
                page, Place(place.line, chars[1 + int(np.diff(positions).argmax())][0])
            ), place
        parts = page.box_at(place).sliced(20, direction)
        inks = [
            self.reader.ink_within(part) * (1 + abs(at - 9.5) / 5) + abs(at - 9.5)
            for at, part in enumerate(parts)
        ]
        cut = 4 + int(np.argmin(inks[4:16]))
        halves = [Char("", enclose(parts[:cut])), Char("", enclose(parts[cut:]))]
        page = self._read_in_place(replace_chars(page, {place: halves}), place)
        return self._read_in_place(page, Place(place.line, place.char + 1)), place

    def merge_chars(self, page: Page, places: Sequence[Place]) -> tuple[Page, Place]:
        first, *others = sorted(places)
        merged = Char("", enclose(page.box_at(place) for place in places))
        page = replace_chars(page, {first: [merged]} | {place: [] for place in others})
        return self._read_in_place(page, first), first
