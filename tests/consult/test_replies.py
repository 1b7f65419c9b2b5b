"""What typed replies mean, and how they are completed."""

import pytest

from c45py.consult.replies import Choices, Refusal, Scale
from c45py.data.schema import Attribute, Notation

SKY = Choices(("sunny", "light rain", "fog"))
ODD_VALUES = ["10:30", "a,b", "a", "b", "x|y", "back\\slash", "?", "two\nlines", " padded", "A"]
ODD = Choices(tuple(ODD_VALUES))


def scale(*notation, **more):
    return Scale(Attribute("x", "continuous", notation=Notation(*notation, **more)))


AGES = scale("level", levels=("0-9", "10-19", "20", "20-29", "29", "?!"))


@pytest.mark.parametrize(
    ("reply", "ends"),
    [
        ("5.5", (5.5, 5.5)),
        (" 5 - 7 ", (5, 7)),
        ("-3--1", (-3, -1)),
        ("25e-2-5E-1", (0.25, 0.5)),
        ("\u22122 \u2013 +2", (-2, 2)),
        ("16777217", (16777216, 16777216)),
    ],
)
def test_numbers_and_ranges(reply, ends):
    assert scale().read(reply) == ends


@pytest.mark.parametrize(
    "reply", ["x", "5 -", "- 5", "5 7", "1-2-3", "7 - 5", "nan", "inf", "1e39", "0 - 1e999", "9" * 100_000]
)
def test_other_replies_are_not_a_range(reply):
    with pytest.raises(Refusal, match="Must be a continuous value or range"):
        scale().read(reply)


@pytest.mark.parametrize(
    ("values", "reply", "ends"),
    [
        (scale("date"), "2023-05-04", (19481, 19481)),
        (scale("date"), "2023-05-04-2023-05-06", (19481, 19483)),
        (scale("date", "%d/%m/%Y"), "04/05/2023 - 2023-05-06", (19481, 19483)),
        (scale("timestamp", origin=1683158400), "2023-05-04T01:00-01:00", (7200, 7200)),
        (scale("timestamp", origin=1683158400), "2023-05-04 00:01 - 2023-05-04T00:02", (60, 120)),
        (scale("time"), "08:00-09:00", (28800, 32400)),
        (scale("duration"), "-00:01:00 - 49:03:00", (-60, 176580)),
        (scale("amount", unit="$"), "($1,200) - $5.50", (-1200, 5.5)),
        (scale("plain", decimal_mark=","), "0,5-1.25", (0.5, 1.25)),
        (AGES, "20-29", (3, 3)),
        (AGES, "20 - 29", (2, 4)),
        (AGES, "0-9-10-19", (0, 1)),
        (AGES, "?!", (5, 5)),
    ],
)
def test_dates_times_amounts_and_levels(values, reply, ends):
    assert values.read(reply) == ends


def test_a_refusal_says_what_is_wanted():
    with pytest.raises(Refusal, match="give a date such as 2023-05-04"):
        scale("date").read("19481")
    with pytest.raises(Refusal, match="Permissible values are 0-9, 10-19"):
        AGES.read("30-39")


def test_a_level_is_completed_at_either_end_of_a_range():
    assert AGES.completions("1") == ["10-19"]
    assert AGES.completions("0-9 - 1") == ["0-9 - 10-19"]


def test_each_step_of_a_range_is_equally_likely():
    three_levels = AGES.read("10-19 - 20-29")
    shares = [three_levels.first_share(cut, cut, cut) for cut in (0, 1, 1.5, 2, 3, 4)]
    assert shares == pytest.approx([0, 1 / 3, 1 / 3, 2 / 3, 1, 1])
    assert three_levels.first_share(0, 2, 4) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("reply", "chances"),
    [
        ("light rain", [0, 1, 0]),
        ("  light   rain ", [0, 1, 0]),
        ("SUNNY", [1, 0, 0]),
        ("sunny.", [1, 0, 0]),
        ("fog | thick, too", [0, 0, 1]),
        ("sunny:0.5", [0.5, 0.25, 0.25]),
        ("fog : .25, Light Rain:.75", [0, 0.75, 0.25]),
        ("sunny:.3, light rain:.3, fog:.4", [0.3, 0.3, 0.4]),
        ("sunny:0", [1 / 3] * 3),
    ],
)
def test_values_and_probabilities(reply, chances):
    assert SKY.read(reply).of_value == pytest.approx(chances)


@pytest.mark.parametrize(
    "reply", ["sunny, fog", "sunny:1.5", "sunny:x", "sunny:", "sunny:-0.5", "fog:nan", "fog:1e99"]
)
def test_bad_probabilities(reply):
    with pytest.raises(Refusal, match="must sum to 1"):
        SKY.read(reply)


def test_probabilities_for_every_value_must_not_fall_short():
    with pytest.raises(Refusal, match="must sum to 1"):
        SKY.read("sunny:.3, light rain:.3, fog:.3")


@pytest.mark.parametrize("reply", ["hail", "sun", "sunny,", "fog:0.5, hail:0.5", "\ufffd"])
def test_a_name_that_is_no_value(reply):
    with pytest.raises(Refusal, match="Permissible values are sunny, light rain, fog"):
        SKY.read(reply)


@pytest.mark.parametrize("value", ODD_VALUES)
def test_a_whole_reply_that_is_a_value_is_that_value(value):
    assert ODD.read(value).of_value == tuple(float(each == value) for each in ODD_VALUES)


def test_every_completion_names_its_value_in_a_list():
    completions = ODD.completions("")
    assert all(map(str.isprintable, completions))
    for at, (typed, other) in enumerate(zip(completions, [*completions[1:], completions[0]], strict=True)):
        assert ODD.read(f"{other}:0.25, {typed}:0.75").of_value[at] == 0.75


@pytest.mark.parametrize(
    ("choices", "start", "replies"),
    [
        (SKY, "", ["sunny", "light rain", "fog"]),
        (SKY, "light r", ["light rain"]),
        (SKY, "fog:0.5, LI", ["fog:0.5, light rain"]),
        (SKY, "hail", []),
        (ODD, "A", ["A"]),
        (ODD, "a\\,", ["a\\,b"]),
        (ODD, "a,b", ["a,b", "a,back\\\\slash"]),
    ],
)
def test_completions(choices, start, replies):
    assert choices.completions(start) == replies
