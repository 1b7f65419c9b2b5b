"""A rule set's page."""

from __future__ import annotations

from collections import Counter
from string import Template
from typing import Any

from c45py.engine.layout import CONTINUOUS
from c45py.export.page.colours import class_chip
from c45py.export.page.document import Page, page_html
from c45py.export.page.figures import measurements
from c45py.export.page.form import form_html
from c45py.export.page.kept_counts import KeptCounts
from c45py.export.page.markup import asset, percent, shown_schema
from c45py.export.page.segment_table import (
    SegmentFigures,
    SegmentTable,
    conditions_html,
    rated_class,
    segments_of_run,
)
from c45py.export.page.statistics import importance_html
from c45py.export.page.summary import purpose_html, tile, training_html
from c45py.formats import HTML
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.learn.segments import rarer_class
from c45py.rules.firing import outcome_labels
from c45py.rules.model import RulesModel
from c45py.rules.rule import rule_requirements
from c45py.rules.rule_list import CodedRule, RuleList, true_error
from c45py.rules.segments import rules_segmentation
from c45py.tree.requirements import RoundedWording

_NO_SEGMENT_FIGURES = (
    '<p class="note">Each rule above is a segment, and so is the default. '
    "Their sizes and rates need cases, and none were at hand.</p>"
)


def rules_page(rules: RuleList, findings: Findings = NO_FINDINGS, jobs: int | None = None) -> str:
    schema = rules.schema
    model = RulesModel(rules)
    segments = segments_of_run(rules_segmentation(rules, jobs), findings)
    counts = _training_counts(rules, findings)
    rated = rated_class(schema.classes, segments)
    if segments is None and len(counts) == 2:
        rated = rarer_class(counts, counts)
    measured = measurements(model, findings, jobs)
    if segments is None and rules.segment_counts:
        kept = KeptCounts(schema, outcome_labels(rules).tolist(), rules.segment_counts)
        segments = kept.segments(rated)
        measured = measured or [kept.measurement()]
    view = _RulesView(rules, rated)
    shares, meaning = _importances(model, segments)
    columns = sorted(model.tested_attributes, key=lambda column: (-shares[column], column))
    table = _NO_SEGMENT_FIGURES
    if segments is not None:
        conditions = [*view.conditions, ["no rule fires"]]
        membership = "meet the conditions of one rule, and of no earlier rule"
        table = SegmentTable(schema.classes, segments, conditions, membership).html()
    purpose = purpose_html(schema, "This list of rules", len(columns))
    page = Page(
        schema=schema,
        opening=HTML.writers["rules"].opening,
        noun="Rule set",
        introduction=f"{purpose} {training_html(schema, counts, False, rated)}",
        measurements=measured,
        rated=rated,
        size_tile=tile("Rules", f"{len(rules):,}", "and a default, where none fires"),
        model_section=view.section(form_html(view.schema, columns)),
        segments=table,
        importance=importance_html({schema.attributes[at].name: shares[at] for at in columns}, meaning),
        scripts=("rules.js",),
        model_data=view.model_data(),
    )
    return page_html(page)


def _training_counts(rules: RuleList, findings: Findings) -> list[int]:
    """The training cases of each class. Empty if neither the rules nor the run know them."""
    if rules.training_counts or findings.training is None:
        return list(rules.training_counts)
    counts = Counter(findings.training.classes.tolist())
    return [counts[label] for label in range(len(rules.schema.classes))]


def _importances(model: RulesModel, segments: SegmentFigures | None) -> tuple[list[float], str]:
    """Each attribute's share, and what the shares mean."""
    if segments is None:
        decided = [1] * model.size
        meaning = "how many of the rules test it"
    else:
        decided = [row.cases for row in sorted(segments.rows, key=lambda row: row.segment)]
        meaning = f"how many of {segments.where} are decided by a rule that tests it"
    explanation = f"Each attribute's share of use: {meaning}, scaled so that the shares add up to 100%."
    return model.shares_of_use(decided).tolist(), explanation


class _RulesView:
    """The rules with rounded conditions, for reading, and with exact ones, for the form."""

    def __init__(self, rules: RuleList, rated: int | None) -> None:
        self._rules = rules
        self._rated = rated
        self.schema = shown_schema(rules.schema, rules.tested_attributes)
        thresholds = [
            (each.attribute, each.threshold)
            for rule in rules.rules
            for each in rule.conditions
            if each.kind == CONTINUOUS
        ]
        wording = RoundedWording(self.schema, thresholds)
        self.conditions = [wording.conditions(rule_requirements(rule)) for rule in rules.rules]

    def section(self, form: str) -> str:
        items = [self._item(place, rule) for place, rule in enumerate(self._rules.rules)]
        default = self._entry("Default", len(self._rules), "<i>If no rule fires</i>", self._rules.default, "")
        return Template(asset("rules.html")).substitute(rules="".join([*items, default]), form=form)

    def model_data(self) -> dict[str, Any]:
        rules = [
            {
                "number": rule.number,
                "label": rule.label,
                "confidence": self._confidence(rule),
                "canFire": rule.can_fire,
                "requirements": rule_requirements(rule),
            }
            for rule in self._rules.rules
        ]
        return {"classes": self.schema.classes, "rules": rules, "defaultLabel": self._rules.default}

    def _confidence(self, rule: CodedRule) -> str:
        return percent(1 - true_error(rule, self.schema))

    def _item(self, place: int, rule: CodedRule) -> str:
        premise = f"<i>If</i> {conditions_html(self.conditions[place])}"
        note = f"{self._confidence(rule)} confidence" if rule.can_fire else "too inaccurate to fire"
        return self._entry(f"Rule {rule.number}", place, premise, rule.label, note)

    def _entry(self, name: str, place: int, premise: str, label: int, note: str) -> str:
        chip = class_chip(self.schema.classes[label], label, self._rated)
        return (
            f'<li><span class="name"><b>{name}</b> <small>segment {place + 1}</small></span> '
            f'<span class="premise">{premise}</span> '
            f'<span class="conclusion">{chip} <small>{note}</small></span></li>\n'
        )
