"""ecc45 with one ensemble: train or load it, then store it, show it or predict with it."""

from __future__ import annotations

from dataclasses import replace

from c45py.cli.ecc45.options import learners, methods
from c45py.cli.kit.predicting import print_pieces
from c45py.cli.kit.process import write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.data.files.half_characters import check_whole_characters
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Schema
from c45py.errors import OptionError
from c45py.learn.options import SLIP_NOTE
from c45py.multilabel.ensemble import Ensemble, fit_ensemble
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.files.model_file import SavedModel, load_model, save_model
from c45py.multilabel.files.new_cases import read_new_cases
from c45py.multilabel.report.predictions import predictions_csv
from c45py.multilabel.report.text import as_text, dataset_lines, ensemble_lines
from c45py.notices import Notify, status
from c45py.replacing import check_destination, protect
from c45py.report.tree_text import tree_text
from c45py.wording import count_of, printable, quoted, suggestion


def use_ensemble(request: Request, notify: Notify) -> None:
    model, lines = _load(request) if request.has("model") else _train(request, notify)
    lines += ensemble_lines(model.ensemble, request.has("verbose"))
    if request.has("save"):
        save_model(model, request.get("save"))
        lines.append(f"Saved as {request.get('save')}")
    if request.has("predict"):
        # The CSV has stdout to itself.
        for line in lines if request.has("file", "verbose") else ():
            notify(status(printable(line)))
        _predict(model, request.get("predict"), read_options(request), notify)
    elif request.has("tree"):
        write_output(as_text(lines) + _one_tree(model.ensemble, request.get("tree")))
    else:
        write_output(as_text(lines))


def _load(request: Request) -> tuple[SavedModel, list[str]]:
    model = load_model(path := request.get("model"))
    check_whole_characters(Schema(model.ensemble.attributes, model.ensemble.label_names), path)
    if request.has("threshold"):
        model = model._replace(ensemble=replace(model.ensemble, threshold=request.get("threshold")))
    names = model.ensemble.label_names
    return model, [f"{path}: {count_of(len(names), 'label')}: {', '.join(names)}"]


def _train(request: Request, notify: Notify) -> tuple[SavedModel, list[str]]:
    (dataset,) = read_datasets(
        request.every("file"), notify, read_options(request), request.get("labels"), request.command.spell
    )
    if request.has("save"):
        for path in request.every("predict"):
            protect(path)
        check_destination(request.get("save"), "ensemble")
    settings = {
        name: request.get(name) for name in ("chains", "seed", "threshold", "jobs") if request.has(name)
    }
    (method,), (options,) = methods(request), learners(request)
    with ProgressBar() as bar:
        ensemble = fit_ensemble(
            dataset.data, options, method=method, progress=bar.show, notify=notify, **settings
        )
    if any(chain.slipped for chain in ensemble.chains):
        notify(SLIP_NOTE)
    return SavedModel(ensemble, dataset.label_columns), dataset_lines(dataset)


def _predict(model: SavedModel, path: str, reading: ReadOptions, notify: Notify) -> None:
    values = read_new_cases(path, model, notify, reading)
    print_pieces(predictions_csv(model.ensemble, values, reading.jobs), ProgressBar())


def _one_tree(ensemble: Ensemble, wanted: str) -> str:
    names = ensemble.label_names
    number, colon, name = wanted.partition(":")
    if wanted in names or not colon or not number.isdecimal():
        number, name = "1", wanted
    chain = _position(number, len(ensemble.chains))
    if chain is None:
        raise OptionError(f"there is no chain {number}", f"Give a chain from 1 to {len(ensemble.chains)}.")
    label = names.index(name) if name in names else _position(name, len(names))
    if label is None:
        raise OptionError(
            f"there is no label {quoted(name)}{suggestion(name, names)}",
            f"Give a label's name, or its number from 1 to {len(names)}.",
        )
    found = ensemble.chains[chain]
    heading = f"Chain {chain + 1}, label {names[label]} (1 is on, 0 is off)"
    return as_text(["", heading, ""]) + tree_text(found.trees[found.order.index(label)])


def _position(number: str, count: int) -> int | None:
    """From 0, for a number that counts from 1."""
    return {str(at + 1): at for at in range(count)}.get(number)
