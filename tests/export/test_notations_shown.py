"""Dates, times, durations and levels print as what they are, wherever a threshold or a value is shown."""

import re
from datetime import date, datetime, time, timedelta

import pytest
from support.commands import run

import c45py

LEVELS = ["A1", "A2", "B3", "C1", "C2"]
# For each kind: five rising cells, of which the third is the last of its class; that threshold; its text.
COLUMNS = {
    "date": ([f"{day}/05/2023" for day in (13, 14, 15, 18, 19)], date(2023, 5, 15), "2023-05-15"),
    "timestamp": (
        [f"2023-05-04 {hour:02}:45:00" for hour in (6, 7, 8, 9, 10)],
        datetime(2023, 5, 4, 8, 45),
        "2023-05-04T08:45",
    ),
    "time": (["08:00", "08:30", "08:45", "09:00", "09:15"], time(8, 45), "08:45"),
    "duration": (
        ["00:10:00", "00:50:00", "01:03:00", "20:00:00", "49:00:00"],
        timedelta(minutes=63),
        "01:03:00",
    ),
    "level": (LEVELS, "B3", "B3"),
    "amount": (["$5.50", "$900.00", "$1,250.25", "$2,000.00", "$3,000.00"], 1250.25, "1250.25"),
}
CLASSES = ["low", "low", "low", "high", "high"]
KINDS = pytest.mark.parametrize("kind", COLUMNS)


def write_table(folder, kind):
    rows = "".join(f'"{cell}",{name}\n' for cell, name in zip(COLUMNS[kind][0], CLASSES, strict=True))
    (folder / "t.csv").write_text("x,class\n" + rows * 6)
    return folder / "t.csv"


def read(folder, kind):
    return c45py.read(write_table(folder, kind), ordered=["x"] if kind == "level" else None)


def run_module(source):
    module = {}
    exec(source, module)
    return module


@KINDS
def test_the_library_and_its_exports(kind, tmp_path):
    cells, threshold, text = COLUMNS[kind]
    data = read(tmp_path, kind)
    tree, rules = c45py.fit(data), c45py.fit_rules(data)
    assert tree.root.children[0].condition.value == threshold
    for shown in (tree, tree.to_rules(), tree.to_python(), rules, rules.to_python()):
        assert f"x <= {text}" in str(shown)
    for model in (tree, rules):
        assert f"x <= {text}  (it is {text})" in str(model.explain({"x": cells[2]}))
        predict = run_module(model.to_python())["predict"]
        assert [predict({"x": cell}) for cell in cells] == CLASSES
        assert predict({"x": threshold}) == predict({"x": text}) == "low"
    rounded = {"timestamp": "2023-05-04 08:45", "amount": "1250.2"}.get(kind, text)
    assert f"≤ {rounded}<" in tree.to_dot()


@KINDS
def test_the_trace_and_the_interviews(kind, tmp_path):
    cells, _, text = COLUMNS[kind]
    write_table(tmp_path, kind)
    options = ["-f", "t.csv", *(["--ordered", "x"] if kind == "level" else [])]
    report = run("c45", *options, "-v", "3", "--annotate", "-p", cwd=tmp_path).stdout
    assert f"Test x <> {text}\n" in report
    assert f"\nx <= {text} [" in report
    if kind != "amount":
        cuts = re.findall(r"(?:Cut at |cut[= ])([^\s,]+?):?[\s,]", report)
        assert len(cuts) > 5
        assert {re.sub(r"\w", "0", cut) for cut in cuts} <= {re.sub(r"\w", "0", text), "00:00:00"}
    for learner, interview in (("c45", "consult"), ("c45rules", "consultr")):
        assert run(learner, *options, cwd=tmp_path).returncode == 0
        replies = f"{cells[4]}\nn\n{cells[0]} - {text}\nr\n\nq\n"
        dialogue = run(interview, "-f", "t.csv", cwd=tmp_path, input=replies).stdout
        assert re.findall(r"Decision:\n\t(\w+)", dialogue) == ["high", "low", "low"]
        assert f" - {text} ]: " in dialogue


def test_a_midpoint_between_days_is_the_earlier_day(tmp_path):
    model = c45py.fit(read(tmp_path, "date"), midpoints=True)
    assert "x <= 2023-05-16 : low" in str(model)
    assert model.predict({"x": ["2023-05-16", "2023-05-17"]}).tolist() == ["low", "high"]


def test_written_names_hold_plain_numbers_and_say_what_they_count(tmp_path):
    write_table(tmp_path, "date")
    assert run("c45", "-f", "t.csv", "--write-names", cwd=tmp_path).returncode == 0
    assert "| x holds days since 1970-01-01\nx: continuous.\n" in (tmp_path / "t.names").read_text()
    assert (tmp_path / "t.data").read_text().startswith("19490,low\n")


def test_exported_python_reads_decimal_commas_and_unknown_words(tmp_path):
    (tmp_path / "t.csv").write_text("x;class\n" + "0,5;low\n0,8;low\n1,5;high\nn.a.;low\n" * 6)
    data = c45py.read(tmp_path / "t.csv", unknown=["n.a."])
    for model in (c45py.fit(data), c45py.fit_rules(data)):
        predict = run_module(model.to_python())["predict"]
        cells = ["0,8", "0,9", 0.8, "n.a."]
        assert [predict({"x": cell}) for cell in cells] == [model.predict({"x": [cell]})[0] for cell in cells]
        assert predict({"x": "1,5"}) == "high"


def test_exported_python_says_what_a_bad_cell_should_be(tmp_path):
    predict = run_module(c45py.fit(read(tmp_path, "date")).to_python())["predict"]
    with pytest.raises(ValueError, match="Give a date such as 2023-05-04"):
        predict({"x": 19490})


def test_only_release_8s_text_of_rules_has_six_digits(tmp_path):
    rules = c45py.fit_rules({"x": [2500014, 2500020] * 8}, ["low", "high"] * 8)
    rules.export(tmp_path / "rules.txt")
    assert "x <= 2500014\n" in (tmp_path / "rules.txt").read_text()
    assert "x <= 2.50001e+06\n" in str(rules)
