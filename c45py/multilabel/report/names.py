"""What the reports call methods, learners and noise."""

from __future__ import annotations

from c45py.learn.options import Options
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.wording import count_of


def learner_name(options: Options) -> str:
    return "Credal C4.5" if options.credal else "C4.5"


def method_name(method: str, chains: int) -> str:
    names = {"ecc": f"Ensemble of {count_of(chains, 'chain')}", "cc": "One chain", "br": "Binary relevance"}
    return names[method]


def rival_name(result: Result, design: Design) -> str:
    """The learner, and the method too where there are several."""
    return learner_name(result.options) + (f" ({result.method})" if len(design.methods) > 1 else "")


def noise_name(level: float) -> str:
    return f"{level:g}% noise"


def seeds_name(design: Design) -> str:
    return f"seed {design.seed}" if design.repeats == 1 else f"seeds {design.seed} to {design.seeds[-1]}"
