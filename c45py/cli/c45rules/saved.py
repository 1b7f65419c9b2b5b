"""``--predict`` and ``--model``: use saved rules, without making them again."""

from __future__ import annotations

from functools import partial

from c45py.cli.kit.judging import requested_test_cases, show_statistics
from c45py.cli.kit.predicting import check_saved_columns, print_predictions
from c45py.cli.kit.process import write_output
from c45py.cli.kit.request import Request
from c45py.cli.kit.saved_models import requested_rules
from c45py.data.files.load import find_source
from c45py.errors import OptionError
from c45py.learn.outcomes import evaluate_model
from c45py.notices import note
from c45py.rules.model import RulesModel
from c45py.rules.predictions import rules_predictor
from c45py.rules.report import write_test_evaluation
from c45py.rules.rule_list import RuleList
from c45py.rules.text import list_text

_NUMBERED_BY_PLACE = note(
    "a .rules file numbers its rules from 1, unlike the report. --explain shows each case's conditions."
)


def use_saved_rules(request: Request) -> RuleList:
    """Load the rules, and predict or test with them. They are printed if nothing else is asked of them."""
    jobs = request.get("jobs")
    if request.has("stats") and not request.has("test"):
        raise OptionError("--stats needs cases, and saved rules hold none", "Add --test FILE.")
    rules = requested_rules(request)
    check_saved_columns(request, rules.schema)
    if request.has("predict"):
        print_predictions(request, rules_predictor(rules, jobs))
        if not request.has("explain") and not request.get("model", "").lower().endswith(".json"):
            request.notify(_NUMBERED_BY_PLACE)
    elif request.has("test"):
        cases = requested_test_cases(request, find_source(request.get("test")), rules.schema)
        assert cases is not None
        write_test_evaluation(write_output, [rules], cases)
        show_statistics(request, partial(evaluate_model, RulesModel(rules), jobs=jobs), None, cases)
    elif not request.has("export"):
        write_output(list_text(rules).lstrip("\n"))
    return rules
