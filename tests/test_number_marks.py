import pytest
from tengxie.engine.core.geometry import Box
from tengxie.engine.document.model import Char
from tengxie.engine.layout.number_marks import with_number_marks


@pytest.mark.parametrize(
    ("read", "room", "typed", "offered"),
    [
        ("12，500", 0.3, "12,500", None),
        ("12，500", 0.7, "12，500", ","),
        ("12，500", 1.0, "12，500", None),
        ("12，000", 1.0, "12,000", None),
        ("18、00", 0.3, "18、00", "."),
        ("35。1", 0.3, "35.1", "。"),
        ("35。1", 1.0, "35。1", None),
        ("18，5", 0.3, "18，5", "."),
        ("10、20", 1.0, "10、20", None),
        ("10.20", 1.0, "10.20", "、"),
        ("10：30", 0.3, "10:30", None),
    ],
)
def test_the_room_around_a_mark_decides_or_it_is_doubted(read, room, typed, offered):
    lefts = [0, 50, 100, *(100 + round(100 * room) + 50 * at for at in range(len(read) - 3))]
    boxes = [Box(left, 0, left + 50, 100) for left in lefts]
    chars = with_number_marks(list(map(Char, read, boxes, strict=True)), boxes, 100)
    assert "".join(char.text for char in chars) == typed
    assert (chars[2].alternatives[0] if chars[2].doubtful else None) == offered


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        ("202/年3月", "2021年3月"),
        ("5年/2月/日", "5年12月1日"),
        ("租金200/年", "租金200/年"),
        ("2025/1/5日", "2025/1/5日"),
        ("年/月/日", "年/月/日"),
    ],
)
def test_a_slash_where_a_date_needs_a_digit_is_a_doubtful_one(read, typed):
    boxes = Box(0, 0, 50 * len(read), 50).sliced(len(read))
    chars = with_number_marks(list(map(Char, read, boxes, strict=True)), boxes, 50)
    assert "".join(char.text for char in chars) == typed
    assert [char.doubtful for char in chars] == [a != b for a, b in zip(read, typed, strict=True)]
