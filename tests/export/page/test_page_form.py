""" "Try a case" agrees with `predict`."""

import numpy as np
import pandas as pd
import pytest
from support.commands import SAMPLES

import c45py

GRADES = ["E", "D", "C", "B", "A"]

# Fills in each case by the fields' labels, and reads the reply as a user sees it.
TRY_CASES = """cases => cases.map(values => {
    const form = document.getElementById("case");
    for (const field of form.querySelectorAll("input, select")) {
        const text = values[field.labels[0].firstChild.textContent.trim()] ?? "";
        const option = [...(field.options ?? [])].find(option => option.text === text);
        field.value = field.options ? option?.value ?? "" : text;
    }
    form.dispatchEvent(new Event("input"));
    const shares = [...form.querySelectorAll("#answer dt")].map(name =>
        [name.textContent, Number(name.nextElementSibling.style.getPropertyValue("--share"))]);
    return {
        prediction: form.querySelector(".prediction strong").textContent,
        probabilities: Object.fromEntries(shares),
        reason: form.querySelector("#answer .note").textContent,
    };
})"""


def customers(seed, count, gaps):
    """A frame of texts, with a column of each kind and a class that depends on them all."""
    random = np.random.default_rng(seed)
    draws = random.random((8, count))
    moments = np.datetime64("2021-03-01T00:00:00") + (draws[3] * 9e7).astype("timedelta64[s]")
    frame = pd.DataFrame(
        {
            "rate": [f"{draw * 30 - 5:.3f}" for draw in draws[0]],
            "town": [f"town {int(draw * 12)}" for draw in draws[1]],
            "joined": (np.datetime64("1968-01-01") + (draws[2] * 2000).astype(int)).astype(str),
            "seen": moments.astype(str),
            "arrival": [f"{int(draw * 24):02}:{int(draw * 1440) % 60:02}" for draw in draws[4]],
            "wait": [f"{int(draw * 60):02}:{int(draw * 3600) % 60:02}:07" for draw in draws[5]],
            "grade": [GRADES[int(draw * 5)] for draw in draws[6]],
            "score": [str(int(draw * 100)) if draw > 0.1 else "-999" for draw in draws[7]],
        }
    )
    draws[1] = (draws[1] * 12).astype(int) % 3 / 2
    risk = draws.sum(axis=0) + random.normal(0, 0.2, count)
    frame = frame.mask(random.random(frame.shape) < gaps)
    return frame, np.select([risk > 4.6, risk > 3.8], ["high", "middle"], "low")


def training_cases():
    frame, classes = customers(1, 1200, gaps=0.03)
    return c45py.read(frame, classes, ordered={"grade": GRADES}, unknown=["-999"])


def new_cases():
    """Some are whole, and some nearly empty. Those from training lie exactly on the thresholds."""
    parts = [customers(1, 1200, 0)[0][:150], customers(2, 80, 0.2)[0], customers(3, 40, 0.8)[0]]
    return pd.concat(parts, ignore_index=True)


def replies(page, frame):
    # Laying out the lit tree for each case would take most of the time.
    page.add_style_tag(content=".drawing, .listing, .rules, .detail { display: none !important }")
    return page.evaluate(TRY_CASES, [row.dropna().to_dict() for _, row in frame.iterrows()])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"subsets": True, "soft_thresholds": True},
        {"costs": {"high": 3.5, "low": 0.5}, "subsets": True},
        {"costs": {"high": 4}, "soft_thresholds": True, "max_leaves": 8},
    ],
    ids=str,
)
def test_a_trees_form_gives_the_class_and_probabilities_of_predict(open_page, options):
    model = c45py.fit(training_cases(), **options)
    cases = new_cases()
    answers = replies(open_page(model.to_html()), cases)
    assert [answer["prediction"] for answer in answers] == model.predict(cases).tolist()
    shown = [[answer["probabilities"][name] for name in model.schema.classes] for answer in answers]
    np.testing.assert_allclose(shown, model.predict_proba(cases), rtol=1e-12, atol=0)


def test_the_cases_above_have_a_field_of_every_kind(open_page):
    page = open_page(c45py.fit(training_cases()).to_html())
    measures = page.eval_on_selector_all(
        "#case input", "fields => fields.map(field => field.dataset.measure)"
    )
    assert set(measures) == {"plain", "date", "timestamp", "time", "duration"}
    assert page.get_by_label("grade").locator("option").all_inner_texts() == ["(unknown)", *GRADES]


@pytest.mark.parametrize("options", [{}, {"subsets": True, "costs": {"high": 3}}], ids=str)
def test_a_rule_sets_form_gives_the_class_and_segment_of_predict(open_page, options):
    rules = c45py.fit_rules(training_cases(), **options)
    cases = new_cases()
    answers = replies(open_page(rules.to_html()), cases)
    assert [answer["prediction"] for answer in answers] == rules.predict(cases).tolist()
    segments = [int(answer["reason"].split()[-1].rstrip(".")) for answer in answers]
    assert segments == rules.apply(cases).tolist()
    assert len(set(segments)) > 10


def test_many_classes_and_leaves_without_cases(open_page):
    model = c45py.fit(SAMPLES / "soybean")
    random = np.random.default_rng(0)
    cases = pd.DataFrame({each.name: random.choice(each.values, 200) for each in model.schema.attributes})
    cases = cases.mask(random.random(cases.shape) < 0.3)
    answers = replies(open_page(model.to_html()), cases)
    assert [answer["prediction"] for answer in answers] == model.predict(cases).tolist()
    shown = [[answer["probabilities"].get(name, 0) for name in model.schema.classes] for answer in answers]
    np.testing.assert_allclose(shown, model.predict_proba(cases), rtol=1e-12, atol=0)


def test_a_case_lights_its_path_until_the_form_is_cleared(open_page):
    page = open_page(c45py.fit(SAMPLES / "golf").to_html())
    lit = page.locator(".drawing .node.lit title")
    assert lit.count() == 0
    page.get_by_label("outlook").select_option(label="sunny")
    assert lit.all_text_contents() == [
        "All cases",
        "outlook = sunny",
        "humidity ≤ 75: yes",
        "humidity > 75: no",
    ]
    page.get_by_label("humidity").fill("75.001")
    assert lit.all_text_contents() == ["All cases", "outlook = sunny", "humidity > 75: no"]
    assert "Prediction: no" in page.inner_text("#answer")
    page.get_by_role("button", name="Clear").click()
    lit.first.wait_for(state="detached")
    assert "64.3%" in page.inner_text("#answer")


@pytest.mark.parametrize("typed", ["1e39", "7e", "--3"])
def test_a_field_that_cannot_be_read_gets_no_prediction(open_page, typed):
    page = open_page(c45py.fit(SAMPLES / "golf").to_html())
    page.get_by_label("humidity").press_sequentially(typed)
    assert page.inner_text("#answer") == "humidity cannot be read. Give a number, or leave it blank."


def test_a_date_that_stands_for_unknown_is_unknown(open_page):
    cases = c45py.read({"left": ["2023-01-01", "2023-06-01"] * 3}, ["a", "b"] * 3, unknown=["9999-12-31"])
    page = open_page(c45py.fit(cases).to_html())
    page.locator("#case").get_by_label("left").fill("9999-12-30")
    assert page.locator("#answer dd").all_inner_texts() == ["100.0%", "0.0%"]
    page.locator("#case").get_by_label("left").fill("9999-12-31")
    assert page.locator("#answer dd").all_inner_texts() == ["50.0%", "50.0%"]
