"""Notes a tree that is one leaf because a class is too rare to be worth predicting."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from c45py.data.rare_classes import rare_class
from c45py.data.table import Table
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.wording import count_of, quoted


def note_one_leaf(cases: Table, predicted: Collection[int], lead: str, notify: Notify) -> None:
    """For trees of one leaf that were learned from `cases`, and whose leaves have the classes `predicted`.

    `lead` opens the note, and says which trees they are.
    """
    schema = cases.schema
    counts = np.bincount(cases.classes, minlength=len(schema.classes))
    rarest = rare_class(counts)
    if rarest is None or rarest in predicted:
        return
    share = f"{counts[rarest]:,} of the {count_of(len(cases), 'case')}"
    missed = f"{lead}, so it never predicts {quoted(schema.classes[rarest])}, the class of {share}."
    remedy = "raise its cost with " if schema.costs else "say how much it costs with "
    notify(note(f"{missed} If it is dear to miss one, {remedy}" + parameter("costs") + "."))
