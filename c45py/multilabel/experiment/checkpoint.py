"""A folder of an experiment's finished trials, from which a run that was stopped goes on.

ecc45(1) describes it. It holds names and numbers only, so no code in it is ever run.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from c45py.atomic import taking_turns, write_atomically
from c45py.data.files.json_fields import require
from c45py.data.files.json_file import decode_document, encode_document, read_bytes
from c45py.data.sparse import SparseValues, take_columns
from c45py.errors import InputError, OptionError, OutputError
from c45py.learn.declarations import changed_fields
from c45py.multilabel.chain import ChainOutline
from c45py.multilabel.data import LoadedSet
from c45py.multilabel.experiment.design import Design, FoldTask, divide
from c45py.multilabel.experiment.results import Vote
from c45py.multilabel.files.checks import DIGEST_BYTES, chain_counts, json_object
from c45py.notices import Notify, note, warning
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, excerpt

MANIFEST = "ecc45-checkpoint.json"
_FORMAT, _FORMAT_VERSION = "ecc45 checkpoint", 1
_SUFFIX = ".trial"
_CONFIDENCE = np.dtype("<f8")
_ANOTHER_FOLDER = "Repeat the command that made it, name another folder, or delete this one."


class Checkpoint:
    """Data sets are known by their positions in `datasets`."""

    def __init__(self, folder: str, datasets: Sequence[LoadedSet], design: Design, notify: Notify) -> None:
        """Make the folder, or check that it was made for this very experiment."""
        self._folder, self._datasets, self._design = folder, datasets, design
        self._fold_sizes = [
            {seed: np.bincount(divide(dataset, design, seed) + 1)[1:] for seed in design.seeds}
            for dataset in datasets
        ]
        # The release is no part of this, since every release keeps a seed's figures.
        experiment = {"data": list(map(_digest, datasets)), **_settings(design)}
        self._identity = hashlib.sha256(json.dumps(experiment, sort_keys=True).encode()).hexdigest()[:16]
        present = self._claim_folder(experiment)
        self._finished: set[str] = set()
        wanted = [(number, trial) for number, data in enumerate(datasets) for trial in design.trials(data)]
        for number, trial in wanted:
            if (name := self._name(number, trial)) in present:
                try:
                    self.load(number, trial)
                    self._finished.add(name)
                except InputError as damage:
                    notify(warning(f"{damage.path}: {damage.cause}. Its work is done again."))
        if self._finished:
            total = count_of(len(wanted), "trial")
            notify(note(f"{folder} holds {len(self._finished):,} of the experiment's {total}."))

    def has(self, number: int, trial: FoldTask) -> bool:
        """Whether the trial was finished before this run began."""
        return self._name(number, trial) in self._finished

    def save(self, number: int, trial: FoldTask, vote: Vote) -> None:
        name = self._name(number, trial)
        header = json.dumps({"chains": [outline._asdict() for outline in vote.outlines]})
        content = header.encode("ascii") + b"\n" + vote.confidences.astype(_CONFIDENCE).tobytes()
        write_atomically(os.path.join(self._folder, name), content + _seal(name, content))

    def load(self, number: int, trial: FoldTask) -> Vote:
        name = self._name(number, trial)
        path, remedy = os.path.join(self._folder, name), "Run the command again."
        stored = read_bytes(path, remedy)
        content, seal = stored[:-DIGEST_BYTES], stored[-DIGEST_BYTES:]
        shape = self._fold_sizes[number][trial.seed][trial.fold], len(self._datasets[number].data.label_names)
        try:
            require(seal == _seal(name, content), "it was cut short or changed")
            return _decode(content, shape, self._design.count_chains(trial.method))
        except InputError as fault:
            raise InputError(f"the trial is damaged: {fault.cause}", remedy, path) from None

    def _name(self, number: int, trial: FoldTask) -> str:
        noise, learner = self._design.noise.index(trial.noise), self._design.learners.index(trial.options)
        parts = (self._identity, number, trial.seed, trial.fold, noise, trial.method, learner)
        return "-".join(map(str, parts)) + _SUFFIX

    def _claim_folder(self, experiment: dict[str, Any]) -> set[str]:
        """The names of the trials that are there."""
        manifest = os.path.join(self._folder, MANIFEST)
        try:
            os.makedirs(self._folder, exist_ok=True)
            present = {name for name in os.listdir(self._folder) if name.endswith(_SUFFIX)}
        except OSError as error:
            cause = f"cannot be used as a checkpoint: {error.strerror}"
            raise OutputError(cause, "Name a folder that you can write to.", self._folder) from None
        with taking_turns(manifest):
            if (stored := _read_manifest(manifest)) is not None:
                _check_same(stored, experiment, self._folder)
            # Without the manifest, the trials' names still tell whose they are.
            elif all(name.startswith(self._identity) for name in present):
                write_atomically(manifest, encode_document(_FORMAT, _FORMAT_VERSION, experiment))
            else:
                raise OptionError("holds the trials of another experiment", _ANOTHER_FOLDER, self._folder)
        return present


def _read_manifest(path: str) -> dict[str, Any] | None:
    """None if it is missing or is not JSON. One of another format or version is refused."""
    try:
        content = read_bytes(path, "")
        json_object(content, "it")
    except InputError:
        return None
    try:
        stored = decode_document(content, _FORMAT, _FORMAT_VERSION, path)
    except InputError as error:
        raise InputError(error.cause, _ANOTHER_FOLDER, path) from None
    return {key: value for key, value in stored.items() if key not in ("format", "version")}


def _check_same(stored: dict[str, Any], experiment: dict[str, Any], folder: str) -> None:
    for key in experiment | stored:
        if stored.get(key) != experiment.get(key):
            what = _difference(key, stored.get(key), experiment.get(key))
            raise OptionError("the checkpoint was made with " + what, _ANOTHER_FOLDER, folder)


def _difference(key: str, there: Any, here: Any) -> str | Phrase:
    """What is `there` was read from the folder, and so may be any JSON."""
    if key == "data":
        return "other data, or with the data sets in another order"
    if key == "learners" and isinstance(there, list) and there and isinstance(first := there[0], dict):
        changed = (name for name in here[0] | first if here[0].get(name) != first.get(name))
        return "other settings: another choice of " + parameter(excerpt(next(changed, "compare")))
    return f"other settings: {excerpt(key)} {excerpt(json.dumps(there))}, not {excerpt(json.dumps(here))}"


def _settings(design: Design) -> dict[str, Any]:
    """As JSON gives them back."""
    settings = {field.name: getattr(design, field.name) for field in fields(design)}
    # Only what differs from the default, so that a new option of the learner changes no checkpoint.
    settings["learners"] = list(map(changed_fields, design.learners))
    return settings | {"methods": list(design.methods), "noise": list(map(float, design.noise))}


def _digest(dataset: LoadedSet) -> str:
    """Of the cases as they were read, so the files may move, and the options for reading them count."""
    data = dataset.data
    columns = [(attribute.name, attribute.kind, attribute.values) for attribute in data.attributes]
    digest = hashlib.sha256(json.dumps([columns, data.label_names, len(data), dataset.test_cases]).encode())
    used = [at for at, attribute in enumerate(data.attributes) if attribute.kind != "ignored"]
    values = take_columns(data.values, used)
    cells = [values.starts, values.columns, values.cells] if isinstance(values, SparseValues) else [values]
    for array in (data.labels, *cells, data.weights):
        if array is not None:
            digest.update(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data)
    return digest.hexdigest()


def _seal(name: str, content: bytes) -> bytes:
    """The name is in it, so a file that was copied over another is found out too."""
    return hashlib.sha256(name.encode("ascii") + content).digest()


def _decode(content: bytes, shape: tuple[int, int], chains: int) -> Vote:
    header, _, body = content.partition(b"\n")
    entries = json_object(header, "its header").get("chains")
    if not isinstance(entries, list) or len(entries) != chains:
        raise InputError("its chains are missing")
    require(len(body) == shape[0] * shape[1] * _CONFIDENCE.itemsize, "it has the wrong length")
    confidences = np.frombuffer(body, _CONFIDENCE).astype(np.float64).reshape(shape)
    require(((confidences >= 0) & (confidences <= 1)).all(), "a confidence is out of range")
    return Vote(confidences, [_outline(entry, shape[1]) for entry in entries])


def _outline(entry: object, labels: int) -> ChainOutline:
    order, sizes = chain_counts(entry, labels, "sizes")
    return ChainOutline(order, sizes, isinstance(entry, dict) and entry.get("slipped") is True)
