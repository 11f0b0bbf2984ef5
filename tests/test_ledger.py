import csv
import io
import json
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
import tengxie
from helpers import document_of, page_of, place_of
from hypothesis import given
from hypothesis import strategies as st
from tengxie.engine.core.alphabet import CAPITAL_NUMERALS, PLAIN_NUMERALS
from tengxie.engine.document.edits.chars import replace_chars
from tengxie.engine.document.edits.merging import merge_corrections
from tengxie.engine.document.model import Document, Evidence, Omission, Spot
from tengxie.engine.export.formats import export
from tengxie.engine.export.naming import title_of
from tengxie.engine.fields import edits
from tengxie.engine.fields.amounts import amounts_in
from tengxie.engine.fields.dates import dates_in
from tengxie.engine.fields.findings import Topic
from tengxie.engine.fields.ledger import ledger_of
from tengxie.engine.fields.review_queue import Review, review_queue_of
from tengxie.engine.fields.second_look import with_second_look
from tengxie.engine.language.numerals import in_capitals, spell_number, spell_plainly

IOU = (
    "借条\n今借到王秀兰人民币叁万元整（￥30000元），月息0.5%，定于2027年3月7日前还清。\n"
    "借款人：李建国\n2026年3月8日"
)
RECEIPT = "收条\n今收到张明房租2400元。\n收款人：王秀兰 电话：13800138000\n二〇二六年四月一日"


def record_of(document):
    return ledger_of(document).records[0]


def with_alternative(document, text, other):
    page = document.pages[0]
    place = place_of(page, text)
    char = replace(page.char_at(place), confidence=0.6, doubtful=True, alternatives=("井", other))
    return document.with_page(replace_chars(page, {place: [char]}))


@given(st.integers(1, 10**11), st.booleans())
def test_amounts_in_every_spelling_read_back(cents, is_whole):
    value = Decimal(cents if is_whole else Decimal(cents) / 100)
    capitals = in_capitals(value)
    spellings = [
        capitals,
        capitals.translate(str.maketrans("亿万贰叁陆元整", "億萬貮叄陸圆正")),
        f"￥{value:,.2f}",
        f"RMB{value}",
        f"{value}元",
        f"{capitals}（{value:.2f}）",
        f"（大写）{capitals}（小写）{value}",
    ]
    if is_whole and cents > 1:
        spellings += [f"{spell_plainly(cents)}元整", f"{value / 10_000}万元"]
    for text in spellings:
        assert [each.value for each in amounts_in(f"借到{text}。")] == [value], text


@given(st.dates(date(1950, 1, 1), date(2049, 12, 31)))
def test_dates_in_every_spelling_read_back(day):
    def year(numerals):
        return "".join(numerals[int(each)] for each in str(day.year))

    def on_a_cheque(number):
        return "零" * (number < 10 or number % 10 == 0) + spell_number(number)

    month, plain_day = spell_plainly(day.month), spell_plainly(day.day)
    for text in (
        f"{day.year}年{day.month}月{day.day}日",
        f"{day:%y}年{day:%m}月{day:%d}号",
        f"{day:%Y-%m-%d}",
        f"{day.year}.{day.month}.{day.day}",
        f"{year(PLAIN_NUMERALS)}年{month}月{plain_day}日",
        f"{year(PLAIN_NUMERALS)}年{month}月{plain_day.replace('二十', '廿').replace('三十', '卅')}日",
        f"{year(CAPITAL_NUMERALS)}年{on_a_cheque(day.month)}月{on_a_cheque(day.day)}日",
    ):
        assert [each.value for each in dates_in(f"于{text}还")] == [day], text


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"贰万元整{each}"
            for each in ("（￥：30000元）", "（小写）30000", "（RMB30000）", "（30000.00）")
        ),
        "伍佰园整（￥600）",
        "壹万伍元整（￥15000）",
    ],
)
def test_amounts_that_must_be_warned_of(text):
    (problem,) = review_queue_of(document_of(text)).problems
    assert problem.topic in (Topic.AMOUNTS_DISAGREE, Topic.MALFORMED_AMOUNT)


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("壹億元整（￥100000000）", [Topic.AMOUNT]),
        ("叄仟貮佰元（3200元）", [Topic.AMOUNT]),
        ("贰万元整（小写：2万）", [Topic.AMOUNT]),
        ("伍仟元整（￥5千元）", [Topic.AMOUNT]),
        ("零万伍仟零佰零拾零元（￥5000）", [Topic.AMOUNT]),
        ("贰零贰肆年零贰月", [Topic.DATE]),
        ("腊月廿五，冬月初八，农历二月三十", [Topic.DATE] * 3),
        ("身份证：11010519491231002X 13800138000", []),
        ("姓名\t金额\n张三\t五\n李四\t六", [Topic.NAME] * 2),
    ],
)
def test_what_is_asked_about_without_a_warning(text, topics):
    assert [each.topic for each in review_queue_of(document_of(text)).waiting] == topics


def test_the_fields_of_an_iou():
    (row,) = tengxie.ledger(document_of(IOU))
    assert row == {
        "file": "page.png", "page": 1, "pages": 1, "kind": "借条", "title": "借条", "amount": 30000,
        "date": "2026-03-08", "due": "2027-03-07", "fields": {"月息": "0.5%"}, "doubtful": [],
        "parties": [{"role": "借款人", "name": "李建国"}, {"role": "出借人", "name": "王秀兰"}],
    }  # fmt: skip
    assert title_of(document_of(IOU)) == "借条-李建国-2026-03-08"


@pytest.mark.parametrize(
    ("sentence", "party"),
    [
        ("本人向邻居赵大山借款", ("出借人", "赵大山")),
        ("今欠张明工资", ("债权人", "张明")),
        ("今收到欧阳海交来", ("付款人", "欧阳海")),
    ],
)
def test_people_named_only_in_a_sentence(sentence, party):
    assert party in record_of(document_of(f"{sentence}500元。\n立据人：李华")).parties


def test_what_is_missing_or_ambiguous_is_empty_and_marked():
    (row,) = tengxie.ledger(document_of("借条\n今借到500元，又借到800元。\n借款人：李华\n腊月初八"))
    assert (row["amount"], row["date"]) == (None, None)
    assert row["doubtful"] == ["amount", "date", "parties"]


def test_like_forms_share_their_columns():
    forms = (
        f"登记表\n姓名\t{name}\t性别\t女\n用途\t{use}\t单位\t一组"
        for name, use in (("周芳", "种子"), ("吴兰", "化肥"))
    )
    ledger = ledger_of(document_of(*forms))
    assert ledger.columns[4:] == ["姓名", "性别", "用途", "单位"]
    assert [each.value("用途") for each in ledger.records] == ["种子", "化肥"]


@pytest.mark.parametrize(
    ("text", "misread", "right", "quote"),
    [
        ("叁万元整（￥80000元）", "8", "3", "￥30000元"),
        ("由周挂芳偿还。\n借款人：周桂芳", "挂", "桂", "周桂芳"),
        ("身份证：11010519497231002X", "7", "1", "11010519491231002X"),
    ],
)
def test_what_a_paper_says_twice_is_offered_first_and_never_applied(text, misread, right, quote):
    document = with_alternative(document_of(text), misread, right)
    first = review_queue_of(document).waiting[0]
    assert (first.remedy.text, first.remedy.quote) == (right, quote)
    assert document.text == text


@pytest.mark.parametrize(
    ("column", "typed", "written"),
    [
        ("amount", "52000", "人民币伍万贰仟元整（￥52000元），"),
        ("due", "2028-11-2", "定于2028年11月2日前"),
        ("出借人", "王秀", "今借到王秀人民币"),
    ],
)
def test_retyping_a_cell_changes_the_paper_in_its_own_spelling(column, typed, written):
    document = document_of(IOU)
    edited = document.with_pages(edits.with_value(record_of(document), column, typed))
    assert written in edited.text and not record_of(edited).doubtful


def test_typed_and_pointed_values_survive_reading_again():
    document = document_of("借条\n今借到500元，又借到800元。")
    (fresh,) = document.pages
    first = place_of(fresh, "800")
    spots = [Spot(fresh.id, first._replace(char=first.char + at)) for at in range(3)]
    document = document.with_pages(edits.pointed_at(document.pages, "amount", spots))
    (page,) = edits.with_value(record_of(document), "date", "2026.3.8")
    record = record_of(Document((merge_corrections(page, replace(page, lines=fresh.lines)),)))
    assert (record.value("amount"), record.value("date")) == (800, date(2026, 3, 8))
    assert edits.with_value(record, "amount", "很多") is None


def test_totals_keep_kinds_and_roles_apart():
    ledger = ledger_of(document_of(IOU, RECEIPT, IOU))
    assert [each[:4] for each in ledger.by_kind] == [("借条", "", 2, 60000), ("收条", "", 1, 2400)]
    assert [each[1:4] for each in ledger.by_person if each.name == "王秀兰"] == [
        ("出借人", 2, 60000),
        ("收款人", 1, 2400),
    ]


def test_excel_has_real_numbers_and_dates_and_text_stays_text():
    document = Document((replace(page_of(RECEIPT + "\n备注：=1+1"), source="=a.jpg"),))
    headings, row = openpyxl.load_workbook(
        io.BytesIO(export(document, "ledger-xlsx", language="zh"))
    ).active
    cells = {title.value: cell for title, cell in zip(headings, row, strict=True)}
    assert (cells["金额"].value, cells["日期"].value) == (2400, datetime(2026, 4, 1))
    assert [(cells[each].value, cells[each].data_type) for each in ("电话", "备注", "文件")] == [
        ("13800138000", "s"), ("=1+1", "s"), ("=a.jpg", "s"),
    ]  # fmt: skip
    (row,) = csv.DictReader(io.StringIO(export(document, "ledger-csv").decode()))
    assert (row["amount"], row["备注"]) == ("2400", "'=1+1")


def test_the_command(run, neat_file):
    status, output, _ = run("ledger", neat_file, neat_file, "--format", "json")
    first, second = map(json.loads, output.splitlines())
    assert (status, first["amount"], first["due"]) == (0, 30000, "2027-03-07") and first == second


@given(st.text("0123一十壹拾万零元角￥.年月日借到条王兰人：（）、_ \t\n", max_size=40))
def test_no_text_breaks_the_ledger(text):
    document = document_of(text or "一")
    assert len(export(document, "ledger-csv").splitlines()) == 2
    review_queue_of(document, only_fields=True)


def test_typing_a_value_that_stands_elsewhere_takes_it_and_leaves_the_paper_alone():
    document = document_of("还款证明\n刘小军所借35000元，今已归还10000元，余款25000元。")
    assert "amount" in record_of(document).doubtful
    edited = document.with_pages(edits.with_value(record_of(document), "amount", "1万"))
    assert edited.text == document.text and record_of(edited).value("amount") == 10000


@pytest.mark.parametrize(
    ("text", "amount", "party"),
    [
        (
            "收条\n今收到孙丽交来房租一千八百元，押金五百元，合计两千三百元。",
            2300,
            ("付款人", "孙丽"),
        ),
        ("借据\n张伟借给黄志刚现金两万五，一年后归还。", 25000, ("出借人", "张伟")),
        ("收据\n交款单位：宏达建材有限公司\n金额：6800元", 6800, ("交款单位", "宏达建材有限公司")),
    ],
)
def test_everyday_wordings(text, amount, party):
    record = record_of(document_of(text))
    assert record.value("amount") == amount and party in record.parties


def test_a_total_counts_a_paper_whose_two_spellings_really_differ_as_unchecked():
    document = document_of("收据\n陆仟捌佰元整（￥6300）")
    accepted = document.with_pages(edits.accepted(record_of(document), "amount", ()))
    assert ledger_of(accepted).by_kind[0].unchecked == 1


def test_people_with_like_names_stay_apart():
    document = document_of("借条\n今借到王芳萍500元。\n借款人：王芳\n见证人：李建国、李建军")
    assert [name for _, name in record_of(document).parties] == [
        "王芳",
        "李建国",
        "李建军",
        "王芳萍",
    ]
    edited = document.with_pages(edits.with_value(record_of(document), "借款人", "王方"))
    assert "王芳萍500元。\n借款人：王方" in edited.text


def doubted(page, text, other, lead, **more):
    """The ink of the first character of `text` speaks for it, by `lead` over the `other` reading."""
    evidence, place = Evidence(b"", text[0] + other, (lead, 0), 0), place_of(page, text)
    char = replace(
        page.char_at(place), confidence=0.6, doubtful=True, alternatives=(other,), evidence=evidence
    )
    return replace_chars(page, {place: [replace(char, **more)]})


@pytest.mark.parametrize(
    ("text", "misread", "other", "lead", "expected"),
    [
        ("借款人：韦国传", "传", "伟", 2, "借款人：韦国伟"),
        ("借款人：韦国传", "传", "伟", 6, "借款人：韦国传"),  # clear ink stays
        ("今借到果德成人民币", "果", "梁", 2, "今借到梁德成人民币"),
        ("这是祖传的房子", "传", "伟", 1, "这是祖传的房子"),
        ("2077年11月30日", "77", "1", 1, "2017年11月30日"),
        ("2016年71月19日", "71", "1", 1, "2016年11月19日"),
        ("2027年1月19日", "7", "1", 1, "2027年1月19日"),
    ],
)
def test_a_second_look_at_names_and_dates_keeps_the_mark(text, misread, other, lead, expected):
    page = with_second_look(doubted(page_of(text), misread, other, lead))
    (char,) = map(page.char_at, page.doubtful_places)
    assert page.text == expected and {char.text, char.alternatives[0]} == {misread[0], other}


def test_a_second_look_restores_part_of_a_name_and_leaves_a_clear_wrong_date():
    page = doubted(
        page_of("借款人：卢燕\n2025年2月30日"), "燕", "遂", 1, omission=Omission.UNREADABLE
    )
    assert with_second_look(page).text == "借款人：卢燕\n2025年2月30日" != page.text


def test_a_field_offers_its_other_readings_and_two_spellings_settle_a_doubt():
    page = page_of(IOU.replace("30000", "36000"))
    assert record_of(Document((page,))).value("amount") is None
    record = record_of(Document((doubted(doubted(page, "600", "0", 1), "8日", "3", 1),)))
    assert record.value("amount") == 30000 and record.doubtful == ["amount", "date"]
    assert Review(record.paper).finding_for("date").options == ("2026-03-03", "2027-03-07")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("收条\n收到邓桂给的修房钱叁仟元整。\n收款人：苗芳欣", ["苗芳欣", "邓桂"]),
        ("借条\n今借蔡佳叔现金三百元，已通过支付宝收到。\n借款人：刘静敏", ["刘静敏", "蔡佳"]),
    ],
)
def test_words_beside_a_name_are_no_part_of_it(text, names):
    assert [name for _, name in record_of(document_of(text)).parties] == names


@pytest.mark.parametrize(
    ("sentence", "term", "is_marked"),
    [
        ("用三个月", "三个月", False),
        ("两年内补齐", "两年", False),
        ("等过个半年再说", "半年", True),
        ("是26年3月的事", None, False),
    ],
)
def test_a_length_of_time_is_the_term_and_marked_unless_its_words_say_so(sentence, term, is_marked):
    record = record_of(document_of(f"借条\n今借到王秀兰500元，{sentence}。\n借款人：李华"))
    assert (record.value("期限"), "期限" in record.doubtful) == (term, is_marked)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("今借到王秀兰500元。\n电话135/8388794", "电话"),
        ("李红（身份证5821+1196008291510）欠500元。", "身份证号"),
        ("今借到王秀兰500元，2027年5月1日见。\n2026年3月8日", "due"),
        ("今借到王秀兰500元，最迟2023年月7日还完。", "due"),
    ],
)
def test_a_misread_character_or_an_odd_wording_does_not_make_a_field_vanish(text, column):
    assert column in record_of(document_of(text)).doubtful


def test_a_doubtful_character_before_a_figure_marks_the_amount():
    document = document_of("欠条\n应退给吕伟工700元。")
    assert "amount" not in record_of(document).doubtful
    assert "amount" in record_of(with_alternative(document, "工", "1")).doubtful
