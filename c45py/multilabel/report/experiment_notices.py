"""What a reader of an experiment's figures should be told beside them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from c45py.learn.options import SLIP_NOTE
from c45py.multilabel.column_warnings import warn_of_columns
from c45py.multilabel.data import LoadedSet
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.experiment.significance import Comparison
from c45py.multilabel.measures import unknown_labels_warning
from c45py.multilabel.report.contests import figure
from c45py.multilabel.report.names import noise_name, rival_name
from c45py.notices import Notice, Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import count_of, printable

_SIGNIFICANT = 0.05


def warn_before_running(dataset: LoadedSet, design: Design, notify: Notify) -> None:
    def about_dataset(notice: Notice) -> None:
        notify(notice._replace(text=f"{printable(dataset.name)}: " + notice.text))

    if unknown := unknown_labels_warning(dataset.data.labels):
        about_dataset(unknown)
    warn_of_columns(dataset.data, design.methods, design.learners[0], about_dataset)
    if design.stratify and design.count_folds(dataset) == 1:
        cause = " has no effect, since the data set has a test file of its own. Pool the files with "
        about_dataset(warning(parameter("stratify", True) + cause + parameter("folds") + "."))


def after_running(
    results: Sequence[Result], design: Design, comparisons: Sequence[Comparison]
) -> Iterator[Notice]:
    if any(chain.slipped for result in results for fold in result.folds for chain in fold.outlines):
        yield SLIP_NOTE
    for _, of_one_dataset in groupby(results, lambda result: result.dataset):
        if raised := [result for result in of_one_dataset if _raised_by_idle_labels(result) > 0]:
            yield _idle_note(max(raised, key=_raised_by_idle_labels), design, len(raised) > 1)
    if comparisons and comparisons[0].lowest_holm_p >= _SIGNIFICANT:
        yield note(
            f"{comparisons[0].datasets} data sets are too few for any p to fall below {_SIGNIFICANT} after "
            f"Holm's correction. A win on all of them would get {comparisons[0].lowest_holm_p:.4g}."
        )


def _raised_by_idle_labels(result: Result) -> float:
    return result.mean("macro_f1") - result.macro_f1_without_idle()


def _idle_note(result: Result, design: Design, of_several: bool) -> Notice:
    labels = sum(found["idle_folds"] > 0 for found in result.by_label().values())
    which = f" (the widest gap: {rival_name(result, design)}, {noise_name(result.noise)})" * of_several
    found = note(
        f"{printable(result.dataset.name)}: labels that a test fold lacks have raised the macro measures. "
        f"{count_of(labels, 'label')} scored 1 in a fold with no true and no predicted case. Macro F1 is "
        f"{figure(result.mean('macro_f1'))}, and {figure(result.macro_f1_without_idle())} without "
        f"those scores{which}."
    )
    if design.stratify or design.count_folds(result.dataset) == 1:
        return found
    return note(found.text + " " + parameter("stratify", True) + " spreads rare labels over the folds.")
