"""Warnings about options that are accepted, but are unlikely to do what their user meant."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from c45py.learn.declarations import changed_fields, declarations
from c45py.notices import Notice, Notify, warning
from c45py.phrases import Phrase, parameter


def idle_warning(
    option: Phrase | str, rivals: Sequence[Phrase | str], lacking: Sequence[Phrase | str]
) -> Iterator[Notice]:
    """`rivals` are given and leave the option without effect. Any of `lacking` would give it one."""
    if rivals:
        yield warning(option + " has no effect with " + rivals[0] + ".")
    elif lacking:
        text = option + " has no effect without " + lacking[0]
        for other in lacking[1:]:
            text = text + " or " + other
        yield warning(text + ".")


def confidence_warning(confidence: float | None) -> Iterator[Notice]:
    """Weka takes the pruning confidence as a fraction, and C4.5 as a percentage."""
    if confidence is not None and confidence < 1:
        share = "a quarter of one percent" if confidence == 0.25 else f"{confidence:g} of one percent"
        yield warning(
            parameter("confidence", confidence)
            + f" means {share}, which prunes very hard. For Weka's -C {confidence:g}, give "
            + parameter("confidence", _plain(100 * confidence))
            + "."
        )


def warn_of_options(settings: Any, notify: Notify, in_use: Collection[str] = ()) -> None:
    """For the library, where an option counts as given if it is not at its default.

    `settings` is a dataclass of declared fields. Those `in_use` have an effect beyond the learner.
    """
    declared = declarations(settings)
    given = {name: parameter(name, value) for name, value in changed_fields(settings).items()}
    for name in given:
        rivals = [given[rival] for rival in declared[name].idle_with if rival in given]
        needed = declared[name].idle_without
        lacking = [] if given.keys() & needed else [parameter(switch, True) for switch in needed]
        for notice in () if name in in_use else idle_warning(given[name], rivals, lacking):
            notify(notice)
    for notice in confidence_warning(getattr(settings, "confidence", None)):
        notify(notice)


def _plain(number: float) -> float:
    """25 for 25.0, and 7 for 7.000000000000001."""
    rounded = round(number, 9)
    return int(rounded) if rounded.is_integer() else rounded
