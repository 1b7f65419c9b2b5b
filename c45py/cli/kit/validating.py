"""``--cv``: estimate the error on new cases."""

from __future__ import annotations

from functools import partial

from c45py.atomic import write_atomically
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.request import Request
from c45py.data.column_names import NameFinder
from c45py.data.table import NO_IDENTITY, Table
from c45py.export.csv_output import kept_cells
from c45py.export.fold_predictions import fold_predictions_csv
from c45py.learn.cross_validation import CrossValidation, out_of_fold_of
from c45py.learn.learner import Learner
from c45py.learn.model import FittedModel
from c45py.learn.options import SLIP_NOTE
from c45py.learn.validation import Folding, cross_validate
from c45py.replacing import check_replaceable
from c45py.report.cross_validation import cross_validation_statistics, cross_validation_text


def report_cross_validation(
    request: Request, learner: Learner, heading: str, saver: Saver
) -> CrossValidation:
    """Run the folds, save their predictions if that is asked for, and print the report."""
    result = cross_validate(
        learner,
        Folding(request.get("cv"), request.get("repeats", 1), request.get("noise", 0)),
        request.notify,
        request.get("jobs"),
        partial(request.bar.show, "Cross-validating"),
        with_probabilities=request.has("stats", "export", "save-predictions"),
    )
    if any(fold.slipped for fold in result.folds):
        request.notify(SLIP_NOTE)
    # The file comes first, so that a reader of the report who stops early, as `head` does, does not cost it.
    if path := request.get("save-predictions"):
        saver.attempt(path, partial(_save_predictions, request, learner.table, result, path))
    request.bar.write(heading + cross_validation_text(result))
    if request.has("stats"):
        request.bar.write(cross_validation_statistics(result))
    return result


def fit_all_cases(request: Request, learner: Learner) -> FittedModel:
    """The model whose error the folds estimate. Its cases get no noise."""
    request.bar.show("Learning from all the cases", 1)
    return learner.fit(jobs=request.get("jobs"))


def _save_predictions(request: Request, cases: Table, result: CrossValidation, path: str) -> None:
    request.bar.show("Saving the predictions", 1)
    pieces = fold_predictions_csv(out_of_fold_of(result), cases.schema, _kept_columns(request, cases))
    content = b"".join(piece.encode("utf-8", "surrogateescape") for piece in pieces)
    check_replaceable(path, ".csv")
    write_atomically(path, content)


def _kept_columns(request: Request, cases: Table) -> dict[str, list[str]]:
    """Each case's cell of CSV, for each column of ``--keep``. An unknown cell is empty."""
    names = list(cases.identities)
    finder = NameFinder(names)
    kept = {}
    for position in map(finder.find, request.joined("keep")):
        assert position is not None  # Reading has refused any other name.
        codes, texts = cases.identities[names[position]]
        cells = ["" if code == NO_IDENTITY else texts[code] for code in codes.tolist()]
        kept[names[position]] = kept_cells(names[position], cells, request.notify)
    return kept
