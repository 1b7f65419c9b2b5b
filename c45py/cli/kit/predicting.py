"""``--predict`` and ``--export``, for trees and rule sets alike.

A command's table of options imports this module, so what only these jobs need is imported late.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from c45py.cli.kit.command import Option, name_list
from c45py.cli.kit.process import flush_output, write_csv
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.data.column_names import NameFinder
from c45py.data.files.load import read_cases_and_texts
from c45py.data.schema import Schema
from c45py.data.table import NO_CLASS
from c45py.errors import OptionError
from c45py.formats import ModelKind, formats_for, suffixes_text
from c45py.notices import note
from c45py.wording import count_of, quoted

if TYPE_CHECKING:
    from c45py.export.predictions import Predictor

# What a column that each option names may have become in the schema.
_ROLES_AFTER = {
    "ignore": ("ignored",),
    "discrete": ("discrete", "target", "ignored"),
    "continuous": ("continuous", "ignored"),
    "target": ("target",),
    "weights": ("ignored",),
    "group": ("ignored",),
}
_NOT_SO_MADE = {
    "tree": ("the saved tree was not grown with", "grow the tree again with it first"),
    "rules": ("the saved rules were not made with", "run c45 and c45rules again with it first"),
}


def predict_options(model: str, explanation: str) -> list[Option]:
    """`model` is what the command saves, and `explanation` is what ``--explain`` adds."""
    return [
        Option(
            "predict",
            "",
            "FILE",
            f"Classify FILE's cases with the saved {model}, and print CSV.",
            once="Predict one file in each run.",
        ),
        Option(
            "keep",
            "",
            "COLUMNS",
            "Copy these columns, such as an identifier, to the CSV of --predict or --save-predictions.",
            name_list,
            needs=("predict", "save-predictions"),
        ),
        Option("explain", "", "", f"Add a column with {explanation}.", needs="predict"),
    ]


def export_option(kind: ModelKind) -> Option:
    suffixes = suffixes_text(formats_for(kind))
    return Option("export", "", "FILE", f"Write the {kind} as FILE's suffix says: {suffixes}.")


def check_saved_columns(request: Request, schema: Schema, kind: ModelKind) -> None:
    """The options that made the model may be given again, but they cannot change it."""
    roles = {attribute.name: attribute.kind for attribute in schema.attributes}
    names = [*roles, schema.target]
    finder = NameFinder(names)
    wanted = [
        (option, name) for option in ("ignore", "discrete", "continuous") for name in request.joined(option)
    ]
    wanted += [
        (option, request.get(option)) for option in ("target", "weights", "group") if request.has(option)
    ]
    for option, name in wanted:
        position = finder.find(name)
        role = None if position is None else roles.get(names[position], "target")
        if role not in _ROLES_AFTER[option]:
            cause, remedy = _NOT_SO_MADE[kind]
            raise OptionError(f"{cause} --{option} {quoted(name)}", f"Leave the option out, or {remedy}.")
    for name, levels in request.joined("ordered"):
        if not _has_levels(schema, name, levels):
            cause, remedy = _NOT_SO_MADE[kind]
            raise OptionError(f"{cause} this --ordered {quoted(name)}", f"Leave the option out, or {remedy}.")


def _has_levels(schema: Schema, name: str, levels: tuple[str, ...] | None) -> bool:
    """Whether the attribute of this name is ignored, or ordered, and then by these `levels` if any."""
    position = NameFinder([attribute.name for attribute in schema.attributes]).find(name)
    if position is None:
        return False
    attribute = schema.attributes[position]
    saved = attribute.notation.levels
    return attribute.kind == "ignored" or (bool(saved) and levels in (None, saved))


def print_predictions(request: Request, predictor: Predictor, tested: Collection[int]) -> None:
    """Print the CSV for ``--predict``, and note the errors among the cases that have a class.

    Only the `tested` attributes are read.
    """
    from c45py.export.csv_output import kept_cells
    from c45py.export.predictions import prediction_rows, predictions_header

    cases, texts = read_cases_and_texts(
        request.get("predict"),
        predictor.schema,
        request.joined("keep"),
        request.notify,
        read_options(request),
        tested,
    )
    kept = {name: kept_cells(name, column, request.notify) for name, column in texts.items()}
    explained = request.has("explain")
    request.bar.hide_from_output()
    write_csv(predictions_header(predictor, list(kept), explained))
    done = right = 0

    def pieces() -> Iterator[tuple[str, float]]:
        nonlocal done, right
        for text, classes in prediction_rows(predictor, cases.values, kept, explained):
            right += int((classes == cases.classes[done : done + len(classes)]).sum())
            done += len(classes)
            yield text, done / len(cases)

    print_pieces(pieces(), request.bar)
    if known := int((cases.classes != NO_CLASS).sum()):
        wrong = known - right
        request.notify(
            note(
                f"{count_of(wrong, 'error')} ({wrong / known:.1%}) in {count_of(known, 'case')} with a class."
            )
        )


def print_pieces(pieces: Iterable[tuple[str, float]], bar: ProgressBar) -> None:
    """Print each piece of CSV. It comes with the share of the cases that is then done."""
    with bar:
        for text, done in pieces:
            bar.hide_from_output()
            write_csv(text)
            flush_output()
            bar.show("Predicting", done)
