"""How often the 95% interval of a cross-validation covers the true error, in simulation.

    python benchmarks/intervals.py [--samples N]

Each sample is cross-validated, and a model is fitted to all of it. The true error is that model's, on many
new cases, which come from new groups where there are groups. Every draw is seeded.
"""

from __future__ import annotations

import argparse
import warnings
from typing import Any, NamedTuple

import numpy as np

import c45py

LEAST_COVERAGE = 0.9
NEW_CASES = 20_000


class Scenario(NamedTuple):
    name: str
    groups: int
    """How many independent units a sample has: cases, or groups."""
    group_size: float = 1
    """The mean. Above 1, the sizes vary, and a group's cases share two attributes and a hidden effect."""
    signal: float = 2
    bias: float = 0
    """Below 0, it makes the second class rare."""
    options: dict[str, Any] = {}


SCENARIOS = (
    Scenario("40 cases", 40),
    Scenario("200 cases", 200),
    Scenario("2,000 cases", 2000),
    Scenario("200 cases, pure chance", 200, signal=0),
    Scenario("200 cases, little noise", 200, signal=20),
    Scenario("300 cases, a rare class", 300, signal=1, bias=-3.5),
    Scenario("200 cases, 2 folds", 200, options={"folds": 2}),
    Scenario("200 cases, 10 repeats", 200, options={"repeats": 10}),
    Scenario("200 cases, rules", 200, options={"rules": True}),
    Scenario("10 groups of 30", 10, 30),
    Scenario("60 groups of 6", 60, 6),
    Scenario("300 groups of 5", 300, 5),
    Scenario("60 groups of 6, pure chance", 60, 6, signal=0),
    Scenario("60 groups of 6, a rare class", 60, 6, signal=1, bias=-6),
    Scenario("60 groups of 6, 10 repeats", 60, 6, options={"repeats": 10}),
    Scenario("60 groups of 6, rules", 60, 6, options={"rules": True}),
)


def draw(scenario: Scenario, groups: int, random: np.random.RandomState) -> tuple[Any, Any, Any]:
    """The values, classes and groups of one sample."""
    has_groups = scenario.group_size > 1
    group_of = np.repeat(np.arange(groups), random.geometric(1 / scenario.group_size, groups))
    values = np.hstack([random.randn(groups, 2)[group_of], random.randn(len(group_of), 3)])
    hidden_effect = 3 * random.randn(groups)[group_of] if has_groups else 0
    log_odds = scenario.signal * (values[:, 0] + np.sign(values[:, 2])) + scenario.bias + hidden_effect
    classes = (random.logistic(size=len(group_of)) < log_odds).astype(int)
    return values, classes, group_of if has_groups else None


def coverage(scenario: Scenario, samples: int) -> tuple[float, float]:
    """The share of the intervals that hold the true error, and their mean width."""
    random = np.random.RandomState(0)
    new_values, new_classes, _ = draw(scenario, int(NEW_CASES / scenario.group_size), random)
    fit = c45py.fit_rules if scenario.options.get("rules") else c45py.fit
    covered, widths = [], []
    for _ in range(samples):
        values, classes, groups = draw(scenario, scenario.groups, random)
        result = c45py.cross_validate(values, classes, groups=groups, jobs=1, **scenario.options)
        predicted = fit(values, classes, jobs=1).predict(new_values)
        true_error = np.mean((predicted == "1") != new_classes)
        low, high = result.error_interval
        covered.append(low <= true_error <= high)
        widths.append(high - low)
    return float(np.mean(covered)), float(np.mean(widths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--samples", type=int, default=500, help="for each scenario (500)")
    samples = parser.parse_args().samples
    warnings.simplefilter("ignore", c45py.C45Warning)
    print("| sample | covered | mean width |\n|---|---|---|")
    lowest = 1.0
    for scenario in SCENARIOS:
        share, width = coverage(scenario, samples)
        lowest = min(lowest, share)
        print(f"| {scenario.name} | {share:.1%} | {width:.3f} |", flush=True)
    if lowest < LEAST_COVERAGE:
        raise SystemExit(f"Some coverage is below {LEAST_COVERAGE:.0%}.")


if __name__ == "__main__":
    main()
