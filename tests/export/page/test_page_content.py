"""What the page says, which needs no browser."""

import html
import pickle
import re

import pytest
from support.commands import SAMPLES, run

import c45py
from c45py.export.page import tree_page


def words(page):
    """The page's text, without its markup."""
    body = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def claims():
    return c45py.read(SAMPLES / "claims.csv", ignore=["claim"])


def test_a_model_alone_says_that_its_figures_are_from_training():
    text = words(c45py.fit(SAMPLES / "iris").to_html())
    assert "learned from 150 cases" in text
    assert "Predicted correctly 98.0% on the 150 training cases" in text
    assert "from the training cases, so they flatter" in text
    assert "95% interval" not in text


@pytest.mark.parametrize("learn", [c45py.fit, c45py.fit_rules])
def test_test_cases_give_the_figures(learn):
    model = learn(claims())
    test = SAMPLES / "claims-test.csv"
    text = words(model.to_html(test))
    assert f"Predicted correctly {model.evaluate(test).accuracy:.1%} with a 95% interval" in text
    assert "Measured on 400 test cases" in text
    assert "flatter" not in text
    for row in model.segments(test):
        if row.cases:
            assert (
                f"{row.cases} {row.share:.1%} {row.rate:.1%} {row.rate_low:.1%} – {row.rate_high:.1%}" in text
            )
    assert "on the 800 training cases" in words(model.to_html(claims()))


def test_rules_remember_their_training_figures():
    rules = pickle.loads(pickle.dumps(c45py.fit_rules(claims(), costs={"fraud": 3})))
    alone, with_cases = (words(page) for page in (rules.to_html(), rules.to_html(claims())))
    assert "on the 800 training cases" in alone
    assert alone == with_cases


def test_only_a_rules_segment_is_said_to_depend_on_those_before_it():
    assert "and of no earlier rule" in words(c45py.fit_rules(claims()).to_html())
    assert "meet the same conditions" in words(c45py.fit(claims()).to_html())


def test_a_cross_validation_gives_the_figures():
    model = c45py.fit(claims())
    result = c45py.cross_validate(claims(), folds=4)
    text = words(model.to_html(cross_validation=result))
    assert f"Predicted correctly {1 - result.error:.1%} with a 95% interval" in text
    assert f"from {1 - result.error_interval[1]:.1%} to {1 - result.error_interval[0]:.1%}" in text
    assert "Measured by 4-fold cross-validation" in text
    with pytest.raises(c45py.OptionError, match="other classes"):
        c45py.fit(SAMPLES / "golf").to_html(cross_validation=result)


def test_costs_leave_the_counts_true_and_weights_are_called_weight():
    text = words(c45py.fit(claims(), costs={"fraud": 5}, min_cases=40).to_html())
    assert "7.6% fraud 800 cases" in text
    assert "missing a case of “fraud” costs 5" in text
    text = words(c45py.fit(claims(), class_weight={"fraud": 5}, min_cases=40).to_html())
    assert "learned from 800 cases" in text
    assert "weight 1,044" in text
    assert "1,044 cases" not in text


def test_thresholds_are_rounded():
    model = c45py.fit({"rate": [1.1, 4.2345678, 9.1, 9.2] * 3}, ["a", "a", "b", "b"] * 3)
    assert "rate ≤ 4.235" in words(model.to_html())
    assert "4.2345" not in words(model.to_html())


def test_the_page_holds_nothing_of_untested_columns_and_names_no_address():
    cases = {"size": [1, 2, 8, 9] * 3, "owner": ["secret-a", "secret-b"] * 6, "class": list("aabb") * 3}
    page = c45py.fit(cases).to_html(cases)
    assert not re.search(r"secret-|owner|https?:|\b(src|href)=", page)


def test_models_that_test_nothing():
    cases = {"x": [1, 1, 1], "class": ["a", "a", "a"]}
    assert "without testing any attribute" in words(c45py.fit(cases).to_html())
    assert "If no rule fires a" in words(c45py.fit_rules(cases).to_html(cases))


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tree_page, "MOST_NODES", 7)
    with pytest.raises(c45py.OptionError, match="8 nodes, and a page holds at most 7"):
        c45py.fit(SAMPLES / "golf").to_html()


def test_a_notebook_without_graphviz_shows_the_pages_drawing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    model = c45py.fit(SAMPLES / "golf")
    (drawing,) = re.findall(r"<svg.*</svg>", model._repr_html_(), re.DOTALL)
    assert drawing in model.to_html()


def test_the_commands_write_pages(samples):
    def page_of(command, *arguments):
        assert run(command, *arguments, "--export", "p.html", cwd=samples).returncode == 0
        text = words((samples / "p.html").read_text(encoding="utf-8"))
        (samples / "p.html").unlink()
        return text

    table = ("-f", "claims.csv", "--ignore", "claim")
    assert "on 400 test cases" in page_of("c45", *table, "--test", "claims-test.csv", "--export", "m.json")
    assert "on the 800 training cases" in page_of("c45rules", *table, "--export", "r.json")
    assert "on the 800 training cases" in page_of("c45", "--model", "m.json")
    assert "No cases were at hand" in page_of("c45rules", "--model", "r.json")
    grouped = page_of("c45", *table, "--cv", "3", "--repeats", "2", "--group", "claim")
    assert "3-fold cross-validation that keeps each of 800 groups in one fold, repeated 2 times" in grouped
    assert "learned from 800 cases" in grouped
