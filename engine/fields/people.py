"""The people of a paper, with their roles: under a label, or only in a sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.alphabet import HAN
from ..document.running_text import Span
from ..language.names import GIVEN_NAME_CHARACTERS, ROLES, SURNAMES
from ..language.numerals import CAPITALS
from .findings import Remark, Topic
from .labels import Labelled

_ROLE = re.compile(rf"({ROLES})(?:签字|签名|签章|盖章|姓名)?(?:[（(](.*)[）)])?")
_PLAIN_NAME = re.compile(
    rf"(?![保证中]人)(?:{HAN}(?: ?(?!电话|手机){HAN}){{1,3}}|{HAN}{{2,6}}·{HAN}{{2,6}})"
    r"(?=$|[ ，、；（(\d]|身份证|电话)"
)
_ORGANISATION = re.compile(
    rf"{HAN}{{3,24}}(?:公司|[商门]店|厂|合作社|委员?会|学校|中心|部|局|行)(?=$|[ ，（(])"
)
_NO_NAMES = ("同上", "本人", "签字", "签名", "盖章", "手印", "合计", "甲方", "乙方")

_SURNAME = f"(?:欧阳|司马|上官|诸葛|[{SURNAMES}])"
_GIVEN = f"[{GIVEN_NAME_CHARACTERS}]"
_ADDRESS = (
    "(?:本村|同村|[邻外]村)?(?:村民|邻居|朋友|好友|同[事学乡]|老乡|战友|亲戚|[表堂][哥姐弟妹兄]|[舅叔]{2}"
    "|[儿侄]子|女儿|[房股]东|[租客农]户|租客|老板|店主|[员木瓦电]工|工人|学生|家长|会员|[借欠]款人|出借人)?"
)
_AFTER_NAME = (
    rf"(?=[，。、；：（( \t\n\d￥¥]|$|[{CAPITALS}]|[一二两三四五六七八九十][万千百十]|的|处|人民币|现金"
    "|同志|先生|女士|师傅|大?[叔婶哥姐]|阿姨|给|老[板师]|名下|[家店厂][里中的]|[那手][里儿中]|一[家人次笔]|夫[妻妇]|个人|本人"
    "|[交送付退归偿借][来还付给回]|出?[借欠]|提供|支付|缴纳|交纳|[所预垫代][付交欠缴]|转[来账入]|通过|[今现自]?[因于向从]"
    "|[今现尚共已还]?[借欠收领]|今[天日]|自愿|同意|愿意|承诺|保证|负责|[与和及把将在为]|使用|居住|经营|耕种|[购买租]"
    "|工[资钱]|[房地]租|[押定订租]金|[货借房车余尾欠]款|[学运][费]|本[金息]|利息|(?:工程|材料|装修|饲料|化肥|种子"
    "|水泥|农[药资]|赔偿|补偿|购[房车]|首付|预付|承包|劳务|医[药疗]|修[理车]|加工|转让|物业|水电|维修)[款费钱])"
)
# 张明工资 and 张明华 begin alike, so a name ends at a known word, or with the characters usual in names.
_USUAL_NAME = (
    rf"{_SURNAME}(?:{_GIVEN}(?!一)(?!家[里中的人]|[新小大建][房车买建盖]){_GIVEN}|{_GIVEN})"
)
_NAME = rf"({_SURNAME}{HAN}{{1,2}}?{_AFTER_NAME}|{_USUAL_NAME})"
_CUES = {
    "出借人": r"借[到得]?了?|[向找跟从问](?=[^，。]{2,12}借)",
    "债权人": r"欠[到下了]?",
    "付款人": r"[收领]到了?|收[了取]",
    "借款人": r"借给",
    "买方": r"(?:卖|出售)给",
    "承租人": r"租给",
    "受让人": r"转[让包]给",
    "受托人": r"托",
    "委托人": r"[代替](?=[^，。]{2,4}[领收])",
}
_BEFORE_CUES = {"出借人": "借给", "付款人": "(?:今[天日])?[还交送付]来", "欠款人": "[共尚还]?欠"}
_IN_SENTENCES = [
    *((role, re.compile(rf"(?:{cue})\n?{_ADDRESS}{_NAME}")) for role, cue in _CUES.items()),
    *((role, re.compile(rf"(?<![^\n，。]){_NAME}(?:{cue})")) for role, cue in _BEFORE_CUES.items()),
]
_AFTER_ROLE = re.compile(
    rf"([甲乙丙买卖]方|(?:借款|出借|欠款|担保|保证|见证|证明|经手|[承出]租)人){_NAME}"
)
# A colon is easily lost, and many people sign without any label.
_SIGNED = re.compile(
    rf"(?<![^\n\t _。])(?P<role>{ROLES})?(?:签字)?(?P<name>{_SURNAME}{HAN}{{1,2}})"
    rf"(?:、(?P<second>{HAN}{{2,3}}))?(?=$|[\n\t （])"
)
_SELF = re.compile(rf"(?:本人|我叫?)[，（]?{_NAME}")
_ANYONE = re.compile(
    rf"(?:(?<![^\n，。；：、])|[在向找给由与和跟让请到从替为有经]){_ADDRESS}({_SURNAME}{HAN}{{1,2}}?{_AFTER_NAME})"
    rf"|({_USUAL_NAME})(?!{HAN}?[省市县区镇乡村路街])"
)
# They begin with a surname.
_COMMON_WORDS = re.compile(
    "方[便式]|付宝|安全|卫生|付[清款给]|余[款下额]|任何|金额|万一|安[装排]|包[括工]|解决|管理|周转|关[于系]|高利|常年|单[位据价号]|项目"
    "|曾经|田[地里]|文件|左右|尚[欠未借]|伍[拾佰仟万元]|陆[拾佰仟万元]|程序|季度|施工|毛利|金[一人]|付[一家]|成[一交]|[于向钱](?!["
    + GIVEN_NAME_CHARACTERS
    + "]{2}|.同志|.先生)"
)
SELF, UNKNOWN = "本人", "其他人"


class Party(NamedTuple):
    role: str
    name: str
    span: Span
    is_labelled: bool = True
    is_in_list: bool = False


def role_of(label: str) -> str | None:
    match = _ROLE.fullmatch(label)
    return match[1] if match else None


def _labelled_parties(text: str, labels: Sequence[Labelled]) -> Iterator[Party]:
    for label, (start, end), is_in_list in labels:
        while (role := role_of(label)) and (
            match := _ORGANISATION.match(text, start, end) or _PLAIN_NAME.match(text, start, end)
        ):
            if (name := match[0].replace(" ", "")) not in _NO_NAMES:
                yield Party(role, name, match.span(), True, is_in_list)
            start = match.end() + 1 if text[match.end() : match.end() + 1] in "、 " else end


def _without_colons(text: str) -> Iterator[Party]:
    for match in _SIGNED.finditer(text):
        is_alone = (
            match.start() and text[match.start() - 1] == "\n" and text.count("\n", match.end()) < 3
        )
        if match["role"] or (is_alone and re.fullmatch(_USUAL_NAME, match["name"])):
            for group in filter(match.group, ("name", "second")):
                yield Party(match["role"] or SELF, match[group], match.span(group))


def _in_sentences(text: str) -> Iterator[Party]:
    for match in _AFTER_ROLE.finditer(text):
        yield Party(match[1], match[2], match.span(2), False)
    for role, pattern in (*_IN_SENTENCES, (SELF, _SELF)):
        for match in pattern.finditer(text):
            yield Party(role, match[1], match.span(1), False)


def parties_in(text: str, labels: Sequence[Labelled]) -> list[Party]:
    """One for each place where a name stands with a role; those under a label come first."""
    spoken = sorted(_in_sentences(text), key=lambda each: each.span)
    parties = [*_labelled_parties(text, labels), *_without_colons(text)]
    known = {each.name for each in parties}
    return parties + [
        each for each in spoken if each.name in known or not _COMMON_WORDS.match(each.name)
    ]


def unexplained_names(text: str, parties: Sequence[Party]) -> list[Party]:
    """Words that look like a name, but have no role that we know."""
    found = (
        Party(UNKNOWN, each[each.lastindex or 0], each.span(each.lastindex or 0), False)
        for each in _ANYONE.finditer(text)
    )
    return [
        party
        for party in found
        if not _COMMON_WORDS.match(party.name)
        and not any(
            party.name[:2] in each.name
            or each.name[:2] in party.name
            or are_alike(party.name, each.name)
            for each in parties
        )
    ]


def are_alike(first: str, second: str) -> bool:
    return len(first) == len(second) and sum(map(str.__ne__, first, second, strict=True)) == 1


def _near_misses(name: str, text: str) -> Iterator[Span]:
    """Found by an unchanged character, which is quicker than a pattern for each name."""
    starts = set[int]()
    for index in (0, 1):
        at = text.find(name[index], index)
        while at >= 0:
            starts.add(at - index)
            at = text.find(name[index], at + 1)
    for start in sorted(starts):
        if (other := text[start : start + len(name)]).isalpha() and are_alike(name, other):
            yield start, start + len(name)


def spans_of(name: str, text: str) -> Iterator[Span]:
    at = text.find(name)
    while at >= 0:
        yield at, at + len(name)
        at = text.find(name, at + len(name))


def are_two_people(first: Party, second: Party | None) -> bool:
    """Relatives' names often differ by one character too, but then they have roles of their own."""
    if second is None:
        return len(first.name) < 3  # too many words differ from a short name by one character
    is_the_signer = SELF in (first.role, second.role)
    are_listed = first.is_in_list or abs(first.span[0] - second.span[0]) == len(first.name) + 1
    return are_listed or (first.role != second.role and not is_the_signer)


def check_names(parties: Sequence[Party], text: str) -> Iterator[Remark]:
    named, reported = {each.name: each for each in reversed(parties)}, set[frozenset[str]]()
    for name, party in named.items():
        yield from (Remark(Topic.NAME, (span,)) for span in {party.span, *spans_of(name, text)})
        for span in _near_misses(name, text):
            pair = frozenset((name, other := text[slice(*span)]))
            if pair not in reported and not are_two_people(party, named.get(other)):
                reported.add(pair)
                spans = tuple(sorted((party.span, span)))
                yield Remark(Topic.NAME_READ_TWO_WAYS, spans, lambda texts: len(set(texts)) == 1)
