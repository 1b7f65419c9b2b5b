"""Warnings about options that are accepted, but are unlikely to do what their user meant."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from c45py.learn.declarations import changed_fields, declarations
from c45py.notices import Notice, Notify, warning
from c45py.phrases import Phrase, parameter


def idle_warning(
    option: str,
    idle_with: Sequence[str],
    idle_without: Sequence[str],
    in_force: Collection[str],
    mention: Callable[[str], Phrase | str],
) -> Iterator[Notice]:
    """The warning, if `option` has no effect. The commands and the library both decide it here.

    It has none if any of `idle_with` is `in_force`, or if it needs one of `idle_without` and none is.
    `mention` gives an option's name as its user would write it.
    """
    rivals = [name for name in idle_with if name in in_force]
    if rivals:
        yield warning(mention(option) + " has no effect with " + mention(rivals[0]) + ".")
    elif idle_without and not any(name in in_force for name in idle_without):
        text = mention(option) + " has no effect without " + mention(idle_without[0])
        for other in idle_without[1:]:
            text = text + " or " + mention(other)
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
    given = changed_fields(settings)

    def mention(name: str) -> Phrase:
        return parameter(name, given.get(name, True))

    for name, declared in declarations(settings).items():
        is_used = name in in_use or any(other in given for other in declared.used_by)
        if name in given and not is_used:
            for notice in idle_warning(name, declared.idle_with, declared.idle_without, given, mention):
                notify(notice)
    for notice in confidence_warning(getattr(settings, "confidence", None)):
        notify(notice)


def _plain(number: float) -> float:
    """25 for 25.0, and 7 for 7.000000000000001."""
    rounded = round(number, 9)
    return int(rounded) if rounded.is_integer() else rounded
