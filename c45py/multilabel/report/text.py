"""Data sets, experiments and ensembles in words, a line at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, countOf

from c45py.learn.declarations import changed_fields
from c45py.learn.options import Options
from c45py.multilabel.chain import ChainOutline
from c45py.multilabel.data import THRESHOLD, LoadedSet
from c45py.multilabel.ensemble import Ensemble
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.report.contests import DECIMALS
from c45py.multilabel.report.names import learner_name, method_name, noise_name, rival_name, seeds_name
from c45py.wording import count_of, printable

# These have words of their own. Any other option is named as it is declared, if it is given.
_WORDED_OPTIONS = ("gain", "subsets", "min_cases", "confidence", "credal", "credal_s", "seed")
_NOISE_KINDS = {
    "independent": "each label is flipped in training cases of its own",
    "shared": "all labels are flipped in nearly the same training cases",
}


def as_text(lines: Iterable[str]) -> str:
    """No name can end a line, or speak to the terminal."""
    return "".join(printable(line) + "\n" for line in lines)


def dataset_lines(dataset: LoadedSet) -> list[str]:
    data = dataset.data
    used = len(data.attributes) - countOf(map(attrgetter("kind"), data.attributes), "ignored")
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
            evaluation = f"{'stratified ' * design.stratify}{folds}-fold cross-validation"
            evaluation += ", both files pooled" if tested else ""
        else:
            evaluation = f"trained on {count_of(len(dataset.data) - tested, 'case')}, tested on {tested:,}"
        lines += [*dataset_lines(dataset), f"  Evaluation: {evaluation}"]
    for method in design.methods:
        lines.append(_method(method, design.chains, design.learners, seeds_name(design), design.threshold))
    if any(design.noise) or design.noise_kind != Design.noise_kind:
        lines.append(f"Noise: {design.noise_kind} ({_NOISE_KINDS[design.noise_kind]})")
    if design.repeats > 1:
        lines.append(
            f"Each figure is the mean of {design.repeats:,} seeds; Seed SD is the spread between them."
        )
    if design.compares or len(design.methods) > 1:
        marked = "better of each pair" if design.compares else "best method"
        lines.append(f"The {marked} is marked; figures equal to {DECIMALS} places are a tie.")
    return lines


def ensemble_lines(ensemble: Ensemble, verbose: bool) -> list[str]:
    outlines = [chain.outline() for chain in ensemble.chains]
    sizes = [size for outline in outlines for size in outline.sizes]
    return [
        _method(
            ensemble.method, len(outlines), [ensemble.options], f"seed {ensemble.seed}", ensemble.threshold
        ),
        f"{count_of(len(sizes), 'tree')}, with {count_of(sum(sizes), 'node')} in all",
        *(_chain_lines(outlines, ensemble.label_names, ensemble.method) if verbose else ()),
    ]


def outline_lines(results: Sequence[Result], design: Design) -> Iterator[str]:
    """Every chain of an experiment."""
    for result in results:
        heading = f"{result.dataset.name}, {noise_name(result.noise)}, {rival_name(result, design)}"
        for fold in result.folds:
            yield heading + f", seed {fold.seed}" * (design.repeats > 1) + f", fold {fold.fold + 1}"
            yield from _chain_lines(fold.outlines, result.dataset.data.label_names, result.method)


def _chain_lines(outlines: Sequence[ChainOutline], names: Sequence[str], method: str) -> Iterator[str]:
    for number, outline in enumerate(outlines, start=1):
        trees = [f"{names[label]} ({size})" for label, size in zip(outline.order, outline.sizes, strict=True)]
        if method == "br":
            yield "  Trees (nodes): " + ", ".join(trees)
        else:
            yield f"  Chain {number} (nodes): " + " > ".join(trees)


def _method(method: str, chains: int, learners: Sequence[Options], seeds: str, threshold: float) -> str:
    trees = [learner_name(o) + (f" (s={o.credal_s:g})" if o.credal else "") for o in learners]
    options = learners[0]
    settings = ["gain" if options.gain else "gain ratio"] + ["subsets"] * options.subsets
    for name, value in changed_fields(options).items():
        if name not in _WORDED_OPTIONS:
            settings.append(name.replace("_", " ") + ("" if value is True else f" {value}"))
    settings += [f"-m {options.min_cases_or_default}", f"-c {options.confidence:g}"]
    settings += [f"threshold {threshold:g}"] * (threshold != THRESHOLD) + [seeds]
    return f"{method_name(method, chains)} over {' and over '.join(trees)}: {', '.join(settings)}"
