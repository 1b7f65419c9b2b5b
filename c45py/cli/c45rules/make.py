"""The classic job: read the cases and the unpruned trees, make rules, evaluate and save them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from c45py.cli.c45rules.inputs import read_inputs, with_costs_in_force
from c45py.cli.c45rules.lost_weights import warn_of_lost_weights
from c45py.cli.kit.class_numbers import requested_class_weight
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.judging import requested_test_cases
from c45py.cli.kit.reading import requested_source
from c45py.cli.kit.request import Request
from c45py.data.table import Table
from c45py.learn.class_weights import starting_weights
from c45py.learn.findings import Findings
from c45py.report.title import heading_text
from c45py.rules.files.saved import save_rules
from c45py.rules.options import RuleOptions
from c45py.rules.report import write_report
from c45py.rules.rule_list import RuleList
from c45py.rules.trace import Write
from c45py.rules.weights import repeat_by_weight, whole_class_factors
from c45py.rules.workspace import Progress
from c45py.tree.tree import Tree


def make(request: Request, saver: Saver) -> tuple[RuleList, Findings]:
    source, class_weight = requested_source(request), requested_class_weight(request)
    saver.check(source, "rules")
    training, trees = read_inputs(request, source)
    training = with_costs_in_force(request, source, training, trees[0].schema)
    factors = whole_class_factors(class_weight, training.schema)
    cases = repeat_by_weight(replace(training, weights=starting_weights(training, factors)))
    warn_of_lost_weights(request, source, cases, trees)
    test_cases = requested_test_cases(request, source, cases.schema)

    with request.bar as bar:
        rules = make_and_report(
            request,
            source.stem,
            cases,
            test_cases,
            trees,
            write=bar.write,
            progress=bar.show,
            jobs=request.get("jobs"),
        )
    counts = np.bincount(training.classes, minlength=len(training.schema.classes))
    rules = replace(rules, training_counts=tuple(counts.tolist()))
    saver.save(source, ".rules", lambda stem: save_rules(source, stem, rules))
    return rules, Findings(training, test_cases)


def make_and_report(
    request: Request,
    stem: str,
    cases: Table,
    test_cases: Table | None,
    trees: Sequence[Tree],
    *,
    write: Write,
    progress: Progress | None = None,
    jobs: int | None = 1,
) -> RuleList:
    """The whole classic report. Returns the rules to save. Several threads may call it at once."""
    options, level = request.settings(RuleOptions), request.get("verbose", 0)
    write(heading_text("rules", request.echoes(stem, options), cases, stem))
    return write_report(
        write, cases, trees, options, test_cases=test_cases, level=level, jobs=jobs, progress=progress
    )
