"""The page as a reader meets it: by mouse and keyboard, on a phone, on paper and without scripts."""

import re
from functools import cache

import numpy as np
import pytest
from support.commands import SAMPLES

import c45py

AWKWARD = [
    "</script><script>alert(1)</script>",
    "</noscript><img src=x onerror=alert(2)>",
    "\"'&amp; $title <!--",
    "\u202eevil",
    "גיל",
    "W" * 300,
]

# What overlaps in the drawing, or sticks out of it.
COLLISIONS = """() => {
    const whole = document.querySelector(".drawing svg").getBoundingClientRect();
    const nodes = [...document.querySelectorAll(".drawing .node")];
    const parts = nodes.flatMap(node => [...node.querySelectorAll("text, .frame")].map(
        part => ({node, text: part.textContent, box: part.getBoundingClientRect()})));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const outside = parts.filter(({box}) => box.left < whole.left || box.right > whole.right);
    const faults = outside.map(part => part.text);
    for (const a of parts) for (const b of parts)
        if (a.node !== b.node && meet(a.box, b.box)) faults.push([a.text, b.text]);
    for (const edge of document.querySelectorAll(".edges path")) {
        const others = parts.filter(part => part.node.dataset.node !== edge.dataset.node);
        for (let along = 3; along < edge.getTotalLength(); along += 8) {
            const {x, y} = edge.getPointAtLength(along).matrixTransform(edge.getScreenCTM());
            if (others.some(({box}) => meet(box, {left: x, right: x, top: y, bottom: y})))
                faults.push(`the branch to node ${edge.dataset.node}`);
        }
    }
    return faults;
}"""


@cache
def huge_model():
    random = np.random.default_rng(0)
    values = random.integers(0, 5, (20_000, 8))
    classes = np.where(values[:, 0] + values[:, 1] + random.normal(0, 4, len(values)) > 4.5, "left", "stayed")
    model = c45py.fit(
        {f"x{at}": column for at, column in enumerate(values.T)},
        classes,
        min_cases=1,
        textbook=True,
    )
    assert len(model) >= 10_000
    return model


@cache
def html_of(name):
    makers = {
        "golf": lambda: c45py.fit(SAMPLES / "golf").to_html(),
        "credit": lambda: c45py.fit(SAMPLES / "credit-g", max_leaves=16).to_html(),
        "soybean": lambda: c45py.fit(SAMPLES / "soybean").to_html(),
        "rules": lambda: c45py.fit_rules(SAMPLES / "vote").to_html(SAMPLES / "vote.data"),
        "huge": lambda: huge_model().to_html(),
        "awkward": lambda: c45py.fit(awkward_cases()).to_html(),
        "awkward rules": lambda: c45py.fit_rules(awkward_cases()).to_html(awkward_cases()),
    }
    return makers[name]()


def awkward_cases():
    return c45py.read({AWKWARD[0]: AWKWARD * 8, AWKWARD[1]: [AWKWARD[2], AWKWARD[0], AWKWARD[5]] * 16})


def shown_rows(page):
    return page.locator("[role=tree] [data-node]")


def column(page, key):
    return page.locator(f"#segments td.{key}").all_text_contents()


@pytest.mark.parametrize("name", ["golf", "credit", "awkward"])
def test_a_small_tree_is_drawn_without_collisions_and_prints_on_one_sheet(open_page, name):
    page = open_page(html_of(name))
    assert page.is_visible(".drawing svg")
    assert page.evaluate(COLLISIONS) == []
    for paper in ({"format": "A4"}, {"format": "Letter", "prefer_css_page_size": True}):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(**paper))) == 1


@pytest.mark.parametrize("name", ["golf", "credit", "soybean", "rules", "awkward", "awkward rules"])
def test_nothing_sticks_out_at_a_phones_width(open_page, name):
    page = open_page(html_of(name), width=340)
    assert page.evaluate("document.documentElement.scrollWidth") == 340


@pytest.mark.parametrize("name", ["awkward", "awkward rules"])
def test_users_text_stays_text(open_page, name):
    page = open_page(html_of(name))
    assert page.inner_text("h1") == f"Predicting {AWKWARD[1]}"
    options = page.locator("#case").get_by_label(AWKWARD[0]).locator("option").all_text_contents()
    assert set(options) == {"(unknown)", *AWKWARD[:3], "\\u202eevil", "\u2068גיל\u2069", AWKWARD[5]}
    page.locator("#case").get_by_label(AWKWARD[0]).select_option(label=AWKWARD[1])
    assert page.text_content(".prediction strong") == AWKWARD[0]
    assert page.locator("img").count() == 0


def test_users_text_stays_text_in_rows_that_are_read_late(open_page):
    names = [f"{AWKWARD[1]}{number}" for number in range(300)]
    model = c45py.fit({"shop": names * 3}, ["a", "b"] * 450)
    page = open_page(model.to_html())
    assert shown_rows(page).count() < 20
    page.click("[role=treeitem].more")
    page.click("[role=treeitem].more")
    assert shown_rows(page).count() == 301
    page.get_by_role("button", name="Show more").click()
    assert set(column(page, "conditions")) <= {f"shop = {name}" for name in names}
    assert page.locator("img").count() == 0


def test_segments_sort_by_keyboard(open_page):
    page = open_page(html_of("golf"))
    assert column(page, "rated")[:3] == ["100.0%", "100.0%", "0.0%"]
    button = page.locator("#segments th.cases button")
    button.press("Enter")
    assert column(page, "cases") == ["4", "3", "3", "2", "2"]
    button.press("Space")
    assert column(page, "cases") == ["2", "2", "3", "3", "4"]
    assert page.get_attribute("#segments th.cases", "aria-sort") == "ascending"


def test_sorting_reaches_the_segments_that_are_not_shown(open_page):
    page = open_page(html_of("soybean"))
    page.click("#segments th.number button")
    assert column(page, "number") == [str(number) for number in range(1, 21)]
    page.get_by_role("button", name="Show more").click()
    for _ in range(2):
        page.click("#segments th.rated button")
        rates = column(page, "rated")
        assert len(rates) == 61
        assert rates[0] != "n/a" == rates[-1]


def test_the_outline_works_by_keyboard(open_page):
    page = open_page(html_of("soybean"))
    focused = page.locator("[role=treeitem]:focus .condition")
    page.get_by_role("button", name="Fold all").press("Enter")
    assert shown_rows(page).count() == 4
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert focused.inner_text().startswith("canker-lesion = dna")
    assert shown_rows(page).count() == 8
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert focused.inner_text().startswith("leafspot-size = lt-1/8")
    assert shown_rows(page).count() == 4


def test_any_class_can_be_the_one_whose_rate_is_shown(open_page):
    page = open_page(c45py.fit(SAMPLES / "iris").to_html())
    rates = page.locator(".drawing .rate")
    opening = rates.all_text_contents()
    assert set(page.locator(".drawing .rated").all_text_contents()) == {"Iris-virginica"}
    page.get_by_label("Rate of").select_option(label="Iris-setosa")
    assert rates.all_text_contents() == ["33%", "100%"] + ["0%"] * 7
    page.get_by_label("Rate of").select_option(label="its own class")
    assert rates.all_text_contents()[:4] == ["33%", "100%", "50%", "91%"]
    page.get_by_label("Rate of").select_option(label="Iris-virginica")
    assert rates.all_text_contents() == opening


@pytest.mark.parametrize(
    ("options", "n_rated"),
    [({"max_leaves": 4}, 1), ({"max_leaves": 7, "costs": {"c": 2}}, 1), ({"max_leaves": 7}, 7)],
)
def test_among_many_classes_one_is_followed_if_few_are_predicted_or_it_is_dearest(
    open_page, options, n_rated
):
    table = {"x": [row // 10 for row in range(70)], "y": [name for name in "abcdefg" for _ in range(10)]}
    page = open_page(c45py.fit(table, **options).to_html())
    rated = set(page.locator(".drawing .rated").all_text_contents())
    assert len(rated) == n_rated
    assert rated >= set(options.get("costs", ()))


def test_a_huge_tree_opens_at_its_heaviest_branches_and_can_be_searched(open_page):
    model = huge_model()
    page = open_page(html_of("huge"))
    # The browser builds only what is shown, which is what keeps it quick.
    assert page.locator("*").count() < 2000
    opening = shown_rows(page).evaluate_all("rows => rows.map(row => [+row.dataset.node, row.ariaExpanded])")
    cases = {node.index: node.cases for node in model.walk()}
    lightest_open = min(cases[index] for index, state in opening if state == "true")
    assert lightest_open >= max(cases[index] for index, state in opening if state == "false")

    page.click("[aria-expanded=false] >> nth=0")
    assert shown_rows(page).count() == len(opening) + 2
    page.fill("#search", "X7 <= 3.5")
    count = sum(str(node.condition) == "x7 <= 3.5" for node in model.walk())
    assert f"{count} matches" in page.inner_text("#found")
    page.fill("#search", "#4321")
    assert page.locator(".match .verdict small").all_inner_texts() == ["#4321"]
    page.fill("#search", "")
    assert shown_rows(page).count() == len(opening) + 2


def test_the_page_reads_without_scripts(open_page):
    page = open_page(html_of("golf"), scripts=False)
    assert page.is_visible(".drawing svg")
    assert len(column(page, "number")) == 5
    assert page.locator("button:visible, input:visible, select:visible").count() == 0

    page = open_page(c45py.fit(SAMPLES / "credit-g").to_html(), scripts=False)
    page.click("#model summary")
    page.click("#segments summary")
    leaves = page.locator("details .c45-outline .chip:visible").count()
    assert leaves == page.locator("#segments details tbody tr:visible").count() > 50


def test_the_drawing_can_be_saved_for_a_slide(open_page):
    page = open_page(html_of("golf"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved.startswith("<svg xmlns=")
    assert "≤ 75" in saved
