"""The estimators' warnings about parameters that have no effect."""

from __future__ import annotations

import sys
from traceback import walk_stack
from typing import Any

from c45py.learn.idle_options import warn_of_options
from c45py.notices import warn

# A search tries every combination on purpose, and an ensemble would repeat the warning for each member.
_REPEATING_CALLERS = ("sklearn.model_selection.", "sklearn.ensemble.")


def warn_of_parameters(settings: Any) -> None:
    """`random_state` never warns, since scikit-learn's tools set it on any estimator."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    if not any(caller.startswith(_REPEATING_CALLERS) for caller in callers):
        warn_of_options(settings, warn, in_use=["seed"])
