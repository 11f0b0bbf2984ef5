"""The people in a paper's row of the ledger, each once; and those that it should have but lacks."""

import re
from collections.abc import Callable, Iterator, Sequence

from ..document.running_text import Span
from .columns import Field, Kind
from .mentions import Mentions
from .people import SELF, Party, are_alike, are_two_people, role_of, spans_of, unexplained_names

# The role of whoever signs each kind of paper, and of the other side.
_SIDES = {"借条": ("借款人", "出借人"), "欠条": ("欠款人", "债权人"), "收条": ("收款人", "付款人")}
_ONLOOKER = re.compile("担保|[见保]证|证明|中间|在场|调解|审批|受托")
LONGEST_NOTE = 400  # characters; in longer text, too many words look like names or terms


def _distinct(mentioned: Sequence[Party]) -> list[Party]:
    parties: dict[str, Party] = {}
    for party in (each for each in mentioned if not each.is_in_list):
        alike = (each for each in parties.values() if are_alike(party.name, each.name))
        if all(are_two_people(party, each) for each in alike):
            parties.setdefault(party.name, party)
    return list(parties.values())


def _places_of(party: Party, parties: Sequence[Party], text: str) -> tuple[Span, ...]:
    """Not where its name only begins a longer one."""
    longer = tuple(each.name for each in parties if len(each.name) > len(party.name))
    others = (each for each in spans_of(party.name, text) if not text.startswith(longer, each[0]))
    return tuple(dict.fromkeys([party.span, *others]))


def _missing(
    mentions: Mentions, parties: Sequence[Party], kind: str
) -> Iterator[tuple[str, Field]]:
    """A label whose name was not read, a name whose role is not stated, or an IOU's other side."""
    has_unread = False
    for label, (start, end), is_in_list in mentions.labels:
        is_read = any(start <= each.span[0] < end for each in mentions.parties)
        if (role := role_of(label)) and not is_read and not is_in_list:
            has_unread = True
            yield role, Field(Kind.PERSON, None, ((start, end),) * (start < end), True)
    wanted, sides = [], [each for each in parties if not _ONLOOKER.search(each.role)]
    if kind in _SIDES:
        is_signed = any(each.is_labelled or each.role == SELF for each in sides)
        has_other = len({each.role for each in sides}) > is_signed
        wanted += [] if has_other else [_SIDES[kind][1]]
        wanted += [] if is_signed or has_unread else [_SIDES[kind][0]]
    if (kind or "元" in mentions.text) and len(mentions.text) < LONGEST_NOTE:
        for party in {
            each.name: each for each in unexplained_names(mentions.text, parties)
        }.values():
            role = wanted.pop(0) if wanted else party.role
            yield role, Field(Kind.PERSON, party.name, (party.span,), True)
    yield from ((role, Field(Kind.PERSON, doubtful=True)) for role in wanted)


def person_fields(
    mentions: Mentions, kind: str, has_doubt: Callable[[Span], bool]
) -> Iterator[tuple[str, Field]]:
    """Each with its role. A name is proven if it stands clearly in any one place."""
    parties, signer = _distinct(mentions.parties), _SIDES.get(kind, ("签字人",))[0]
    has_labels = any(each.is_labelled for each in parties)
    for party in parties:
        spans = _places_of(party, parties, mentions.text)
        # Someone who calls themselves 本人 and is not the signer may be the signer misread.
        is_odd = party.role == SELF and not party.is_labelled and has_labels
        field = Field(Kind.PERSON, party.name, spans, is_odd, not all(map(has_doubt, spans)))
        yield signer if party.role == SELF else party.role, field
    yield from _missing(mentions, parties, kind)
