"""What typed replies mean, and how they are completed."""

import pytest

from c45py.consult.replies import Choices, Refusal, read_interval

SKY = Choices(("sunny", "light rain", "fog"))
ODD_VALUES = ["10:30", "a,b", "a", "b", "x|y", "back\\slash", "?", "two\nlines", " padded", "A"]
ODD = Choices(tuple(ODD_VALUES))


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
    assert read_interval(reply) == ends


@pytest.mark.parametrize(
    "reply", ["x", "5 -", "- 5", "5 7", "1-2-3", "7 - 5", "nan", "inf", "1e39", "0 - 1e999", "9" * 100_000]
)
def test_other_replies_are_not_a_range(reply):
    with pytest.raises(Refusal, match="Must be a continuous value or range"):
        read_interval(reply)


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
