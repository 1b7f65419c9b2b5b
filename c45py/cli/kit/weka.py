"""Translates the options of Weka's J48, for the error that they cause here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from c45py.cli.kit.command import Command, names_of


class _Habit(NamedTuple):
    value: str
    """A pattern for its value, if it takes one."""
    ours: tuple[str, ...] = ()
    """The long names that it has in our commands, ``c45``'s first."""
    remark: str = ""


_NUMBER, _FILE = r"\d+", r".+\.[A-Za-z]+"
_HABITS = {
    "-C": _Habit(r"0?\.\d+", ("confidence",), "The confidence is a percentage here."),
    "-M": _Habit(_NUMBER, ("min-cases",)),
    "-U": _Habit("", ("no-prune",)),
    "-B": _Habit("", ("subsets",), "Groups of values are the nearest to binary splits."),
    "-Q": _Habit(_NUMBER, ("seed",)),
    "-x": _Habit(_NUMBER, ("cv", "folds")),
    "-t": _Habit(_FILE, ("file",)),
    "-T": _Habit(_FILE, ("test",)),
    "-l": _Habit(_FILE, ("model",), "It cannot read Weka's own models."),
    "-doNotMakeSplitPointActualValue": _Habit("", ("midpoints",)),
    "-N": _Habit(_NUMBER),
    **dict.fromkeys(["-R", "-S", "-O", "-A", "-J", "-L"], _Habit("")),
}


def weka_advice(command: Command, words: Sequence[str]) -> str:
    """What to type for the words that are Weka's options, or nothing if none is."""
    theirs, ours, remarks = [], [], []
    for flag, value in _weka_options(command, words):
        habit, typed = _HABITS[flag], f"{flag} {value}".rstrip()
        value = f"{100 * float(value):g}" if flag == "-C" else value
        if own := [long for long in habit.ours if long in names_of(command.options)]:
            theirs.append(typed)
            ours.append(f"{command.flag(own[0])} {value}".rstrip())
            remarks += [habit.remark] if habit.remark else []
        elif habit.ours:
            remarks.append(
                f"Weka's {typed} has no counterpart here. It is c45 --{habit.ours[0]} {value}".rstrip()
            )
        else:
            remarks.append(f"Weka's {typed} has no counterpart in C4.5. Leave it out.")
    translation = [f"For Weka's {' '.join(theirs)}, type: {' '.join(ours)}"] if theirs else []
    return "\n  ".join(translation + remarks)


def _weka_options(command: Command, words: Sequence[str]) -> list[tuple[str, str]]:
    """Each with its value. A flag that the command has too is Weka's only by its value, as in ``-C 0.25``."""
    own = {spelling for option in command.options for spelling in option.spellings}
    found = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        flag, value = (word, following) if word in _HABITS else (word[:2], word[2:])
        habit = _HABITS.get(flag)
        if habit and habit.value and re.fullmatch(habit.value, value):
            found.append((flag, value))
        elif habit and not habit.value and word == flag and flag not in own:
            found.append((flag, ""))
    return found
