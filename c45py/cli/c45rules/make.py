"""The classic job: read the cases and the unpruned trees, make rules, evaluate and save them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from c45py.cli.c45rules.inputs import read_inputs, warn_of_lost_weights
from c45py.cli.kit.destinations import Saver, saved_stem
from c45py.cli.kit.judging import requested_test_cases, show_statistics
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import requested_source
from c45py.cli.kit.request import Request
from c45py.data.table import Table
from c45py.learn.outcomes import evaluate_model
from c45py.rules.files.saved import check_replaceable, save_rules
from c45py.rules.model import RulesModel
from c45py.rules.options import RuleOptions
from c45py.rules.report import heading_text, write_report
from c45py.rules.rule_list import RuleList
from c45py.rules.trace import Write
from c45py.rules.weights import repeat_by_weight
from c45py.rules.workspace import Progress
from c45py.tree.tree import Tree


def make(request: Request, saver: Saver) -> RuleList:
    source, jobs = requested_source(request), request.get("jobs")
    if not request.has("no-save"):
        check_replaceable(saved_stem(request, source))
    weighted, trees = read_inputs(request, source)
    cases = repeat_by_weight(weighted)
    warn_of_lost_weights(request, source, cases, trees)
    test_cases = requested_test_cases(request, source, cases.schema)

    with ProgressBar() as bar:
        rules = make_and_report(
            request, source.stem, cases, test_cases, trees, write=bar.write, progress=bar.show, jobs=jobs
        )
    saver.save(source, lambda stem: save_rules(source, stem, rules))
    show_statistics(request, partial(evaluate_model, RulesModel(rules), jobs=jobs), weighted, test_cases)
    return rules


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
    write(heading_text(request.echoes(stem, options), cases, stem))
    return write_report(
        write, cases, trees, options, test_cases=test_cases, level=level, jobs=jobs, progress=progress
    )
