from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.engine.number_parser import MAX_INCHES, BadNumber, read_integer, read_length, read_number

seeded = settings(derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("typed", "length"),
    [
        *(
            (typed, 7.5)
            for typed in ("7.5", "7,5", "7 1/2", "7½", "7 ½", "7-1/2", "7-½", " 7  1 / 2 in. ", "7,50")
        ),
        *((typed, 7) for typed in ('7"', "7″", "7”", "7“", "7''", "7’’", "7 Inches", "7.", "\uff17")),
        *((typed, 0.5) for typed in (".5", ",5", "½", "1/2", "0,500", "1\N{FRACTION SLASH}2")),
        *((typed, 19 / 2.54) for typed in ("19 cm", "19CM", "190mm", "0.19 m", "19\N{NO-BREAK SPACE}cm")),
        *((typed, 27.5) for typed in ("2' 3½\"", "2ft 3.5in", "2’3,5”", "2'-3 1/2")),
        ("1.5 ft", 18),
        ("7¹\N{FRACTION SLASH}₂", 7.5),
        ("25.4 centimetres", 10),
        ("2.54 Meters", 100),
        ("11/16", 11 / 16),
        ("0", 0),
        *((typed, 7.5) for typed in ("7.500", "+7,5", "\u200e7.5\u200f", "\u0667.\u0665")),
        *((typed, 1200 / 25.4) for typed in ("1.200 mm", "1,200mm", "1 200 mm")),
        ("1.125", 1.125),
    ],
)
def test_lengths_are_read_as_people_type_them(typed, length):
    assert read_length(typed) == pytest.approx(length)


def test_only_a_bare_number_is_in_the_devices_unit():
    assert [read_length(typed, "cm") for typed in ("25.4", '10"', "1' 2")] == pytest.approx([10, 10, 14])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("71/2", "For 7 and 1/2, put a space after the 7"),
        ("123/4", "For 12 and 3/4"),
        ("7 3/2", "3/2 is not a fraction under 1.$"),
        ("1,000", "Type 1000 or 1.$"),
        ("1.000", "The point in 1.000 could mean two things. Type 1000 or 1.$"),
        ("1.200 cm", "Type 1200 or 1.2.$"),
        ("1/0", "0 below"),
        ("−3", "negative"),
        (" ", "Type a length"),
        ("7 yd", "“yd” is not a unit"),
        ("99999", "longer than any table"),
        ("1" * 10**6, "at most 24"),
        *(
            (typed, "not a length")
            for typed in ("7 5", "7²", "1.2.3", "nan", "inf", "1e3", "cm", "7.5 1/2", "7/")
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(BadNumber, match=cause):
        read_length(typed)


def test_centimetres_that_are_whole_inches_come_out_exactly():
    assert [read_length(f"{inches * 2.54:.2f} cm") for inches in range(241)] == list(range(241))


@pytest.mark.parametrize(("typed", "number"), [("7,5", 7.5), ("1 1/2", 1.5), ("7½", 7.5), ("−1 1/4", -1.25)])
def test_a_number_is_read_as_a_length_is(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1,000", 1000),
        ("10 000", 10_000),
        ("7.0", 7),
        (" +7 ", 7),
        ("−3", -3),
        ("\uff11\uff12", 12),
        ("007", 7),
    ],
)
def test_a_whole_number_is_read(typed, number):
    assert read_integer(typed) == number


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7,5", "7,5 is not a whole number. Type 7 or 8."),
        ("-7½", "Type -8 or -7."),
        ("1.000", "Type 1000 or 1.$"),
        ("1.500", "Type 1500 without it"),
        ("", "Type a number"),
        *((typed, "not a whole number") for typed in ("19 cm", "1e3", "1_0", "7 5", "--7", "1,000.000")),
    ],
)
def test_what_is_not_a_whole_number_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadNumber, match=cause):
        read_integer(typed)


@seeded
@given(
    st.integers(0, 200), st.integers(1, 15), st.sampled_from([" ", "-"]), st.sampled_from(["", '"', " in"])
)
def test_any_sixteenths_are_read_exactly(whole, above, gap, unit):
    assert read_length(f"{whole}{gap}{above}/16{unit}") == whole + above / 16


@seeded
@given(st.integers(0, 99_999), st.sampled_from(".,"))
def test_any_centimetres_are_read_with_either_mark(hundredths, mark):
    typed = f"{hundredths // 100}{mark}{hundredths % 100:02} cm"
    assert read_length(typed) == pytest.approx(hundredths / 254)


@settings(seeded, max_examples=400)
@given(st.text(max_size=30) | st.text("0123456789 .,/-½²'\"″cmft", max_size=12))
def test_any_text_is_a_length_or_is_refused(typed):
    with suppress(BadNumber):
        assert 0 <= read_length(typed) <= MAX_INCHES
