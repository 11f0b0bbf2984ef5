import pytest
from helpers import document_of
from hypothesis import given
from hypothesis import strategies as st
from tengxie.engine.document.edits.chars import confirm
from tengxie.engine.document.model import Document
from tengxie.engine.fields.findings import Topic
from tengxie.engine.fields.review_queue import patched, review_queue_of
from tengxie.engine.language.numerals import spell_number, whole_number


@given(st.integers(1, 99_999_999))
def test_capitals_read_back_as_their_number(number):
    assert whole_number(spell_number(number)) == number


@pytest.mark.parametrize(
    "text",
    [
        "人民币壹仟捌佰元整（￥1800元）",
        "￥1,800.50（大写：壹仟捌佰元伍角）",
        "叁万元整，小写：3万元",
        "壹仟零伍元（￥10\n+05）",
        "一万五元即15000元",
        "房租壹仟元，押金500元",
        "壹仟元（1000元），贰仟元（2000元）",
        "自2024年2月29日起至二〇二五年十二月三十一日止",
        "身份证号：11010519491231002X",
        "电话：13800138000，电话：010-12345678",
        "借款人：王建国\n担保人：王建军",
    ],
)
def test_a_sound_contract_has_no_problems(text):
    assert review_queue_of(document_of(text)).problems == ()


@pytest.mark.parametrize(
    ("text", "topic", "pointed_at"),
    [
        ("借到壹仟捌佰元整（￥1300元）", Topic.AMOUNTS_DISAGREE, "壹仟捌佰元整￥1300元"),
        ("3000元，大写叁万元", Topic.AMOUNTS_DISAGREE, "叁万元3000元"),
        ("人民币壹捌佰元", Topic.MALFORMED_AMOUNT, "壹捌佰元"),
        ("人民币伍佰叁仟元", Topic.MALFORMED_AMOUNT, "伍佰叁仟元"),
        ("于2023年2月29日", Topic.IMPOSSIBLE_DATE, "2023年2月29日"),
        ("于二〇二六年十三月一日", Topic.IMPOSSIBLE_DATE, "二〇二六年十三月一日"),
        ("2026.3.8至2026.1.7", Topic.ENDS_BEFORE_START, "2026.3.82026.1.7"),
        ("身份证：110105194912310021", Topic.BAD_IDENTITY_NUMBER, "110105194912310021"),
        ("身份证：11010519491231002", Topic.BAD_IDENTITY_NUMBER, "11010519491231002"),
        ("电话：1380013800", Topic.BAD_PHONE_NUMBER, "1380013800"),
        ("由王建团偿还。\n借款人：王建国", Topic.NAME_READ_TWO_WAYS, "王建团王建国"),
    ],
)
def test_a_problem_points_at_its_boxes(text, topic, pointed_at):
    document = document_of(text)
    (problem,) = review_queue_of(document).problems
    assert problem.topic is topic
    assert (
        "".join(document.pages[0].char_at(place).text for _, place in problem.spots) == pointed_at
    )


def test_amounts_dates_and_names_wait_until_confirmed():
    document = document_of("今借到张明现金500元。\n借款人：李华\n2026年3月8日")
    waiting = review_queue_of(document).waiting
    assert [finding.quotes[0] for finding in waiting] == ["张明", "500元", "李华", "2026年3月8日"]
    page = confirm(document.pages[0], [place for _, place in waiting[1].spots])
    assert len(review_queue_of(Document((page,))).waiting) == 3


@given(st.text("0123456789一二十壹拾佰万零元角分￥.,年月日至身份证电话：人X ٣²", max_size=40))
def test_no_text_breaks_the_checks(text):
    assert all(finding.spots for finding in review_queue_of(document_of(text)).waiting)


def test_a_long_papers_queue_is_patched_to_what_a_whole_check_gives():
    old = document_of(*(f"第{at}条 应付{at}00元，于2026年3月{at}日付清。" for at in range(1, 10)))
    queue, page = review_queue_of(old), old.pages[4]
    new = old.with_page(confirm(page, [place for _, place in queue.waiting[8].spots]))
    assert patched(queue, old, new) == review_queue_of(new) != queue
