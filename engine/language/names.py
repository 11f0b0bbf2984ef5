"""Where a text names people and places. A language model knows which are usual, not which is true."""

import re

from ..core.alphabet import HAN

# Roughly by falling frequency.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程"
    "魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾"
    "龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温季俞章鲁葛伍申尤毕聂丛焦柳邢路岳齐梅牛"
    "祝耿关兰殷詹翟安颜倪樊庞左包舒屈项纪涂苗盛童霍裴曲阮蓝解甘游单祁喻靳滕鲍华柴牟蒲凌卫管尚"
    "冉宁符褚窦缪瞿邬佟岑臧晏栾闵鞠荀郜邝芮冼逯邰仝亓甄谌蔺佘邸郗郦阚訾綦隋卞邴雒郅湛禹奚萧傅"
)
GIVEN_NAME_CHARACTERS = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀兰霞平刚桂英华玉萍红建国文志永春海金小林成德荣福玲芬"
    "梅东云飞龙凤新光忠生山庆祥美雪慧宝兴俊宏峰波斌辉鹏宇浩凯健亮晓亚立家学子佳欣雨思嘉天一安"
    "婷鑫倩璐琪瑶怡雯莉琳颖晶洁燕丹莹薇蕾岚妍媛婧娅昊晟炜烨煜睿楠桦淼焱琦瑜瑾璇瑛珏珂玮琨昕"
    "晖曦铭钰锴霖骏骐麟麒翊彦泓潇灏沐涵梓芸茜菁萱蓓馨钊骁弘奕祺禧祯姝娴婕嫣婵黛韬毓懿铮钧珺"
)
ROLES = (
    "[甲乙丙丁买卖借贷]方|(?:出租|承租|转让|受让|发包|承包|出借|借款|收款|付款|欠款|施工|供货|购货|接[收手]|出让)方"
    "|房东|房主|租客|租户|业主|户主|买主|卖主|[交付收]款单位|雇主|债主|客户|顾客|车主|家长|"
    f"出纳|会计|姓名|签字|签名|{HAN}{{1,4}}人"
)
_NAME = f"{HAN}{{2,4}}"
LABELLED_NAME = re.compile(rf"(?:{ROLES})(?:（[^（）\n]{{1,8}}）)?[：:] ?({_NAME})(?!{HAN})")
# With the name, if one was written.
SIGNER = re.compile(
    rf"(?:{ROLES})(?:签字|签名|盖章)?(?:（[^（）\n]{{1,8}}）)?[：:] ?({_NAME}(?!{HAN})|(?=[\t（]|$))"
)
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
