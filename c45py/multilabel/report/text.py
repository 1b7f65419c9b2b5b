"""Data sets, experiments and ensembles in words, a line at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from c45py.learn.options import Options
from c45py.multilabel.chain import Outline
from c45py.multilabel.data import LoadedSet
from c45py.multilabel.ensemble import Ensemble
from c45py.multilabel.experiment.run import Design, Result
from c45py.multilabel.report.tables import DECIMALS, learner_name
from c45py.wording import count_of, printable


def as_text(lines: Iterable[str]) -> str:
    """No name can end a line, or speak to the terminal."""
    return "".join(printable(line) + "\n" for line in lines)


def dataset_lines(dataset: LoadedSet) -> list[str]:
    data = dataset.data
    used = sum(attribute.kind != "ignored" for attribute in data.attributes)
    return [
        f"{dataset.name}: {count_of(len(data), 'case')}, {count_of(used, 'attribute')} "
        f"and {count_of(len(data.label_names), 'label')}, from {' and '.join(dataset.files)}",
        f"  Labels ({dataset.label_source}): {', '.join(data.label_names)}",
    ]


def experiment_lines(datasets: Sequence[LoadedSet], design: Design) -> list[str]:
    lines = []
    for dataset in datasets:
        folds, tested = design.count_folds(dataset), dataset.test_cases
        if folds > 1:
            evaluation = f"{folds}-fold cross-validation" + (", both files pooled" if tested else "")
        else:
            evaluation = f"trained on {count_of(len(dataset.data) - tested, 'case')}, tested on {tested:,}"
        lines += [*dataset_lines(dataset), f"  Evaluation: {evaluation}"]
    lines.append(_method(design.method, design.chains, design.learners, design.seed))
    if len(design.learners) > 1:
        lines.append(f"The better of each pair is marked; figures equal to {DECIMALS} places are a tie.")
    return lines


def ensemble_lines(ensemble: Ensemble, verbose: bool) -> list[str]:
    outlines = [chain.outline() for chain in ensemble.chains]
    sizes = [size for outline in outlines for size in outline.sizes]
    return [
        _method(ensemble.method, len(outlines), [ensemble.options], ensemble.seed),
        f"{count_of(len(sizes), 'tree')}, with {count_of(sum(sizes), 'node')} in all",
        *(_chain_lines(outlines, ensemble.label_names, ensemble.method) if verbose else ()),
    ]


def outline_lines(results: Sequence[Result], method: str) -> Iterator[str]:
    """Every chain of an experiment."""
    for result in results:
        heading = f"{result.dataset.name}, {result.noise:g}% noise, {learner_name(result.options)}"
        for fold, outlines in enumerate(result.outlines, start=1):
            yield f"{heading}, fold {fold}"
            yield from _chain_lines(outlines, result.dataset.data.label_names, method)


def _chain_lines(outlines: Sequence[Outline], names: Sequence[str], method: str) -> Iterator[str]:
    for number, outline in enumerate(outlines, start=1):
        trees = [f"{names[label]} ({size})" for label, size in zip(outline.order, outline.sizes, strict=True)]
        if method == "br":
            yield "  Trees (nodes): " + ", ".join(trees)
        else:
            yield f"  Chain {number} (nodes): " + " > ".join(trees)


def _method(method: str, chains: int, learners: Sequence[Options], seed: int) -> str:
    names = {"ecc": f"Ensemble of {count_of(chains, 'chain')}", "cc": "One chain", "br": "Binary relevance"}
    trees = [learner_name(o) + (f" (s={o.credal_s:g})" if o.credal else "") for o in learners]
    options = learners[0]
    settings = ["gain" if options.gain else "gain ratio"] + ["subsets"] * options.subsets
    settings += [f"-m {options.min_cases_or_default}", f"-c {options.confidence:g}", f"seed {seed}"]
    return f"{names[method]} over {' and over '.join(trees)}: {', '.join(settings)}"
