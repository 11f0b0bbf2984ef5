"""Which of a paper's amounts is its main one, and which dates are of signing and of falling due.

Each gives every candidate that is as good as the best, so that a tie can be left to the user.
"""

import re
from collections.abc import Iterator, Sequence

from ..document.running_text import Span
from ..language.numerals import CAPITALS, SPELT_NUMERALS
from .amounts import Amount
from .dates import UNTIL, WrittenDate

_CLAUSE_ENDS = re.compile("[，。；\n\t]")
_MAIN = re.compile(
    "[借欠]|[收领]到|[总共合]计|一共|总[共价额金]|价[款格钱]?|[房月年]租|租金|金额|大写|[工本][钱金]|费|赔"
)
_OWED = re.compile("[尚还下仍共现][欠差]|[借欠收领]到|今[借欠收领]")
_OTHER = re.compile(
    "[押定订]金|违约|利[息钱]|[月年]息|保证金|首付|余[款下]|[剩其]余|剩下|"
    "[已先预]经?[付还给交收支]|罚|(?:[坏丢失则价]|逾期)[^，。]{0,3}赔|滞纳|单价|"
    "每[天日吨斤袋亩件平]|一天|另[外付收交]|其中|扣|每[月期次年]归?[还给]|多[给付]|原"
)
_DURATION = re.compile(
    rf"(?<![\d{SPELT_NUMERALS}月年每第])(?:[\d{SPELT_NUMERALS}]{{1,3}}|半)(?:个半?月|年半?|天|周)"
    rf"(?![\d{SPELT_NUMERALS}]{{1,3}}月|级|度)"
)
_TERM_BEFORE = re.compile("(?:期限|[借租用为工包]期|租赁期|[借租用])[为是：: ]{0,2}$")
_TERM_AFTER = re.compile("[之以]?[内后][^，。]{0,5}(?:还|[付结算给交补][清齐])")
_INTEREST = re.compile(
    rf"([月年日]?利[率息]|[月年日]息)[^，。；\d\n{SPELT_NUMERALS}]{{0,6}}"
    rf"(\d*(?:[.、]\d+)?[%‰]|\d+(?:\.\d+)?[分厘]|[百千万]分之[{SPELT_NUMERALS}点]+|[{SPELT_NUMERALS}]+[分厘](?:[{SPELT_NUMERALS}]厘?)?)"
)
_DATE_LABEL = re.compile(
    r"(?:(?:[签立订填开收借欠领付申登出经办]\w{1,2})?(?:日期|时间)"
    r"|[签立借收]\w日|补?[立签写]\w?于)[：: \t]*"
)
_DUE_LABEL = re.compile(r"(?:[还到]\w?|截止|归还|偿还|付清)(?:日期?|时间|期限)[为是：: \t]*$")
_DUE_BEFORE = re.compile(
    "(?:[定限]于|[定限]在|约定|说好|讲好|承诺|保证|答应|最[迟晚]|不[迟晚]于|期限|[借租]期)[^，。]{0,6}$"
)
_DUE_AFTER = re.compile("(?:[之以]?前|为?止|到期|期满)")
_REPAYS = re.compile("[归偿奉退送]还|还[清款本给上钱]|[付结算给交]清|[补付给]齐|还[，。]|还$|支付")
_PAST = re.compile("截[至止]到?$|[已己][结算付交]清?[到至]$|生于$|已[于在]$|曾[于在]$")
_SIGNING_ROWS, _CLEAR_SCORE = 6, 3


def _around(text: str, span: Span) -> tuple[str, str]:
    """The rest of its clause."""
    before = _CLAUSE_ENDS.split(text[max(0, span[0] - 40) : span[0]])
    return before[-1], _CLAUSE_ENDS.split(text[span[1] : span[1] + 24])[0]


def _best[Candidate](scored: Sequence[tuple[float, Candidate]], least: float) -> list[Candidate]:
    top = max((score for score, _ in scored), default=0)
    return [each for score, each in scored if score == top >= least]


def _is_total(text: str, amount: Amount, amounts: Sequence[Amount]) -> bool:
    parts = [each.value or 0 for each in amounts if each.span < amount.span]
    return (
        len(parts) > 1
        and sum(parts) == amount.value
        and bool(re.search("[共合总]", _around(text, amount.span)[0]))
    )


def main_amounts(text: str, amounts: Sequence[Amount], kind: str) -> tuple[list[Amount], bool]:
    """And whether the choice is a clear one."""

    def score(amount: Amount) -> float:
        before, after = _around(text, amount.span)
        before = before or text[max(0, amount.span[0] - 12) : amount.span[0]].rpartition("\n")[2]
        is_formal = any(text[each.span[0]] in CAPITALS for each in amount.spellings)
        is_first = amount is amounts[0] and "元" not in text[: amount.span[0]]
        is_received = is_first and (kind == "收条" or re.search("[收领]到", text[: amount.span[0]]))
        is_still_owed = kind == "欠条" and re.search("余|剩|[下尚还仍]欠", before)
        is_other = not (is_received or is_still_owed) and (
            _OTHER.search(before[-9:]) or re.match("的?(?:违约|[押定]金|利)", after)
        )
        cues = 2 * bool(_MAIN.search(before) or is_still_owed or is_received) + (
            4 if is_received or is_still_owed else bool(_OWED.search(before))
        )
        return 3 * (len(amount.spellings) - 1) + is_formal + cues - 4 * bool(is_other)

    scored = [(score(each) + 6 * _is_total(text, each, amounts), each) for each in amounts]
    best = _best(scored, 0)
    rivals = [points for points, each in scored if best and each.value != best[0].value]
    top = max((points for points, _ in scored), default=0)
    return best, not rivals or (top >= _CLEAR_SCORE and top - max(rivals) >= _CLEAR_SCORE)


def signing_dates(text: str, dates: Sequence[WrittenDate]) -> list[WrittenDate]:
    """A date that stands by itself, or under a label that says so; one in a sentence is another."""

    def score(written: WrittenDate) -> float:
        start, end = written.span
        row = text[text.rfind("\n", 0, start) + 1 : start]
        before, after = re.split("[\t ]", row.rstrip("\t "))[-1], text[end:].partition("\n")[0]
        is_last = text.count("\n", end) < _SIGNING_ROWS
        if _DUE_LABEL.search(row) or not re.match(r"[立书具签订写]?。?(?:$|[\t ])", after):
            return 0
        if _DATE_LABEL.fullmatch(before):
            return 2 + is_last
        is_alone = not before or (
            "，" not in row and re.search(r"(?<![期间日])：\w{2,4}$|此据。?$", before)
        )
        return bool(is_alone) * (1 + 2 * is_last)

    return _best([(score(each), each) for each in dates], 1)


def due_dates(text: str, dates: Sequence[WrittenDate]) -> list[WrittenDate]:
    def score(index: int) -> float:
        start, end = dates[index].span
        before, after = _around(text, (start, end))
        if _PAST.search(before) or any(
            UNTIL.fullmatch(text, end, each.span[0]) for each in dates[index + 1 :][:1]
        ):
            return 0
        ends_period = bool(index and UNTIL.fullmatch(text, dates[index - 1].span[1], start))
        if ends_period or _DUE_LABEL.search(text[max(0, start - 10) : start]):
            return 5
        is_final = bool(re.search("清|齐|全[部数]|一次|余|剩", before + after))
        cues = (
            _DUE_BEFORE.search(before),
            _DUE_AFTER.match(after),
            _REPAYS.search(after),
            re.search("[至到]$", before),
        )
        return (count := sum(map(bool, cues))) and min(count, 2) + is_final

    return _best([(score(at), each) for at, each in enumerate(dates)], 1)


def terms_in(text: str, may_have_one: bool) -> Iterator[tuple[str, Span, bool]]:
    """How long it runs, and its interest; each with its label, and whether it is doubtful.

    On a paper that `may_have_one`, a lone length of time is offered as the term, whatever its words.
    """
    spans = [each.span() for each in _DURATION.finditer(text)]
    named = [span for span in spans if _TERM_BEFORE.search(text, max(0, span[0] - 6), span[0])]
    if cued := named or [span for span in spans if _TERM_AFTER.match(text, span[1])]:
        yield "期限", cued[0], False
    elif may_have_one and len(spans) == 1:
        yield "期限", spans[0], True
    for rate in _INTEREST.finditer(text):
        yield rate[1], rate.span(2), False
