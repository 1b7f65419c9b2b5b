"""A stored name with half of a character is refused by name, where it once ended in a traceback."""

import pytest
from support.commands import run
from support.reading import write

import c45py


@pytest.mark.parametrize(
    ("command", "model", "damaged"),
    [("c45", "t.tree", "t.schema.json"), ("c45", "t.json", "t.json"), ("c45rules", "t.json", "t.json")],
)
def test_a_command_refuses_the_model(tmp_path, command, model, damaged):
    cases = write(tmp_path / "t.csv", "x,y\n" + "1,low\n9,high\n" * 5)
    if model == "t.tree":
        run("c45", "-f", cases, cwd=tmp_path)
    else:
        (c45py.fit if command == "c45" else c45py.fit_rules)(cases).save(tmp_path / model)
    write(tmp_path / damaged, (tmp_path / damaged).read_text().replace('"high"', '"high\\ud800"'))
    done = run(command, "--model", model, "--predict", "t.csv", cwd=tmp_path)
    assert done.returncode != 0 and done.stdout == ""
    assert f"{damaged}: the name 'high\\ud800' holds half of a character" in done.stderr


@pytest.mark.parametrize("fit", [c45py.fit, c45py.fit_rules])
@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_the_library_exports_such_a_name_with_an_escape(tmp_path, fit, suffix):
    cases = {"x": [1, 9] * 5, "y": ["low", "high\ud800"] * 5}
    fit(cases).export(tmp_path / f"t{suffix}", cases=cases)
    assert "high\\ud800" in (tmp_path / f"t{suffix}").read_text()
