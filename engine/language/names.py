"""Where a text names people and places. A language model knows which are usual, not which is true."""

import re

from ..core.alphabet import HAN

_ROLES = (
    "甲方|乙方|丙方|卖方|买方|出租方|承租方|转让方|受让方|房东|租客|业主|姓名|签字|签名"
    f"|{HAN}{{1,4}}人"
)
_NAME = f"{HAN}{{2,4}}"
LABELLED_NAME = re.compile(rf"(?:{_ROLES})(?:（[^（）\n]{{1,8}}）)?[：:] ?({_NAME})(?!{HAN})")
NAME_IN_TEXT = re.compile(
    rf"(?:借到|收到|今欠|今向|我向|本人)(?!人民币|现金)({_NAME}?)(?=人民币|现金|交来|借|货款|同志|先生|女士|今)"
)
_LABELLED_PLACE = re.compile(
    rf"(?:地址|住址|住所|地点|籍贯|单位|名称|开户行|[甲乙丙买卖]方)[：:] ?({HAN}+)"
)
_PLACE_IN_TEXT = re.compile(
    rf"((?:位于|坐落于|家住|现住){HAN}{{1,14}}[省市县区镇乡村路街巷]|(?:{HAN}{{2,3}}[省市县区镇乡村路街]){{2,}})"
)


def places_in_names(text: str) -> set[int]:
    """The index of each character that is part of a name, also where that name comes again."""
    patterns = (LABELLED_NAME, NAME_IN_TEXT, _LABELLED_PLACE, _PLACE_IN_TEXT)
    names = {match[1] for pattern in patterns for match in pattern.finditer(text)}
    return {
        at for name in names for match in re.finditer(name, text) for at in range(*match.span())
    }
