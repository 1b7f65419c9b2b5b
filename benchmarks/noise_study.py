"""Prints the tables of docs/noise-study.md.

    python benchmarks/noise_study.py TABLE [--data FOLDER] [--work FOLDER] [--repeats R]

The data folder holds Mulan's files (`ecc45 --download all` fetches them). Each experiment keeps a checkpoint
in the work folder, so the tables share their work with each other and with `ecc45 --checkpoint`.
"""

import argparse
import statistics
import sys
from pathlib import Path

from c45py.data.read_options import ReadOptions
from c45py.errors import C45Error
from c45py.learn.options import Options
from c45py.multilabel.experiment.checkpoint import Checkpoint
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.run import run_experiment
from c45py.multilabel.experiment.significance import signed_rank_verdicts
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.files.mulan_sets import SETS
from c45py.multilabel.measures import MEASURES
from c45py.multilabel.report.contests import score
from c45py.multilabel.tasks import local_threads

LEVELS = (0, 5, 10)
SIGNIFICANT = 0.05
GAIN, RATIO = ((Options(gain=gain), Options(gain=gain, credal=True)) for gain in (True, False))
# The first author's Hamming losses for binary relevance: at each level, with C4.5 and with Credal C4.5.
AUTHOR = {
    "birds": [(0.046, 0.046), (0.075, 0.049), (0.121, 0.049)],
    "cal500": [(0.163, 0.144), (0.169, 0.146), (0.175, 0.147)],
    "emotions": [(0.257, 0.229), (0.278, 0.235), (0.295, 0.251)],
    "enron": [(0.053, 0.052), (0.061, 0.060), (0.093, 0.089)],
    "flags": [(0.269, 0.270), (0.281, 0.288), (0.294, 0.282)],
    "medical": [(0.0100, 0.0101), None, (0.0177, 0.0188)],
}
# Mulan's ensemble of 10 chains over J48, in five folds of its own and with no noise.
MULAN_KEYS = ("hamming_loss", "micro_f1", "average_precision")
MULAN = {"flags": (0.255, 0.738, 0.817), "emotions": (0.197, 0.660, 0.798), "yeast": (0.210, 0.618, 0.743)}
EXPERIMENTS = {
    "authors": (SETS, {"learners": GAIN, "noise_kind": "shared"}),
    "ratio": (SETS, {"learners": RATIO}),
    "ratio-shared": (SETS, {"learners": RATIO[:1], "noise_kind": "shared"}),
    "br": (AUTHOR, {"learners": GAIN, "noise_kind": "shared", "methods": ("br",), "repeats": 3}),
}


def experiment(name, arguments):
    """The experiment's data sets and design."""
    names, settings = EXPERIMENTS[name]
    datasets = []
    for each in names:
        reading = ReadOptions(ignore=("protein",) if each == "genbase" else ())
        datasets += read_datasets([str(arguments.data / each)], lambda _: None, reading)
    return datasets, Design(**{"folds": 5, "noise": LEVELS, "repeats": arguments.repeats} | settings)


def run(name, arguments):
    """For each level of noise, each data set's results: one for each learner."""
    datasets, design = experiment(name, arguments)
    checkpoint = Checkpoint(str(arguments.work / name), datasets, design, lambda _: None)
    with local_threads(None) as workers:
        results = run_experiment(datasets, design, workers, checkpoint=checkpoint)
    return [
        {each.name: [r for r in results if (r.dataset, r.noise) == (each, level)] for each in datasets}
        for level in LEVELS
    ]


def contest_rows(columns):
    """Each column is some pairs of results, and scores the second of each pair against the first."""
    verdicts = [signed_rank_verdicts(*zip(*pairs, strict=True)) for pairs in columns]
    for key, measure in MEASURES.items():
        cells = [(score(pairs, [key]), found[key].p) for pairs, found in zip(columns, verdicts, strict=True)]
        yield [measure.title, *(f"**{text}**" if p < SIGNIFICANT else text for text, p in cells)]
    yield ["All", *map(score, columns)]
    yield ["All wins, from the worst seed to the best", *map(wins_by_seed, columns)]
    yield ["Lowest Holm p", *(f"{min(v.holm_p for v in found.values()):.2f}" for found in verdicts)]


def wins_by_seed(pairs):
    seeds = zip(
        *(zip(a.by_seed().values(), b.by_seed().values(), strict=True) for a, b in pairs), strict=True
    )
    wins = [int(score(pairs).split()[0]) for pairs in seeds]
    return f"{min(wins)} to {max(wins)}"


def both_protocols(arguments):
    headings = [f"{name}, {level}%" for name in ("Authors'", "Ratio") for level in LEVELS]
    return headings, run("authors", arguments) + run("ratio", arguments)


def by_measure(arguments):
    headings, levels = both_protocols(arguments)
    return [["Measure", *headings], *contest_rows([list(level.values()) for level in levels])]


def by_set(arguments):
    headings, levels = both_protocols(arguments)
    return [["Data set", *headings], *([name, *(score([level[name]]) for level in levels)] for name in SETS)]


def against_ratio(arguments):
    levels = list(zip(run("authors", arguments), run("ratio-shared", arguments), strict=True))
    columns = [
        [(theirs[name][learner], ours[name][0]) for name in SETS]
        for learner in (0, 1)
        for theirs, ours in levels
    ]
    headings = [f"{name}, {level}%" for name in ("Their C4.5", "Their Credal") for level in LEVELS]
    return [["Measure", *headings], *contest_rows(columns)]


def mean_figures(arguments):
    authors, shared, ratio = (run(name, arguments) for name in ("authors", "ratio-shared", "ratio"))
    keys = ("hamming_loss", "micro_f1", "macro_f1")
    rows = [["Noise", "Learner", *(f"{MEASURES[key].title} at 0, 5, 10%" for key in keys)]]
    for noise, name, levels, learner in (
        ("shared", "C4.5, gain", authors, 0),
        ("shared", "Credal C4.5, gain", authors, 1),
        ("shared", "C4.5, gain ratio", shared, 0),
        ("independent", "C4.5, gain ratio", ratio, 0),
        ("independent", "Credal C4.5, gain ratio", ratio, 1),
    ):
        means = [
            [statistics.fmean(r[learner].mean(key) for r in at.values()) for at in levels] for key in keys
        ]
        rows.append([noise, name, *(figures(each, 4) for each in means)])
    return rows


def against_author(arguments):
    levels, rows, gaps = run("br", arguments), [], []
    for name, published in AUTHOR.items():
        rows.append([name])
        for level, theirs in zip(levels, published, strict=True):
            ours, places = [result.mean("hamming_loss") for result in level[name]], 3 + (name == "medical")
            rows[-1].append(figures(ours, places) + (f" ({figures(theirs, places)})" if theirs else ""))
            gaps += [(abs(a - b), len(rows[-1]) - 2) for a, b in zip(ours, theirs or (), strict=False)]
    widest = [figures([max(gap for gap, at in gaps if at == level)], 4) for level in range(len(LEVELS))]
    return [["Data set", *(f"{level}% noise" for level in LEVELS)], *rows, ["Largest gap", *widest]]


def against_mulan(arguments):
    clean, rows = run("ratio", arguments)[0], [["Data set", *(MEASURES[key].title for key in MULAN_KEYS)]]
    for name, published in MULAN.items():
        pairs = zip(map(clean[name][0].mean, MULAN_KEYS), published, strict=True)
        rows.append([name, *(f"{figures([ours], 3)} ({figures([theirs], 3)})" for ours, theirs in pairs)])
    return rows


def figures(values, places):
    return ", ".join(f"{value:.{places}f}".removeprefix("0") for value in values)


TABLES = {
    "measures": by_measure,
    "sets": by_set,
    "ratio": against_ratio,
    "means": mean_figures,
    "author": against_author,
    "mulan": against_mulan,
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--data", type=Path, default=".", metavar="FOLDER")
    parser.add_argument("--work", type=Path, default="study", metavar="FOLDER")
    parser.add_argument("--repeats", type=int, default=5, choices=range(1, 101), metavar="R")
    arguments = parser.parse_args()
    try:
        heading, *rows = TABLES[arguments.table](arguments)
    except C45Error as error:
        sys.exit(str(error))
    print(f"| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
