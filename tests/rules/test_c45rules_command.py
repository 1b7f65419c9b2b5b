"""What `c45rules` does beyond Release 8's report, which tests/conformance holds."""

import csv
import io
import os
import shutil

import pytest
from support.commands import run
from support.manpages import documented_options, parsed_options

import c45py
from c45py.cli.c45rules.options import COMMAND


@pytest.fixture
def type_in(samples):
    def typed(line, status=0, **options):
        done = run(*line.split(), cwd=samples, **options)
        assert done.returncode == status, done.stderr
        return done

    return typed


def test_the_rule_parser_and_its_man_page_agree():
    assert documented_options("c45rules.1") == parsed_options(COMMAND)


def test_it_says_what_to_type_first(type_in):
    assert "c45 -f golf\n" in type_in("c45rules -f golf", 1).stderr
    assert "c45rules -f golf\n" in type_in("c45rules -f golf --predict golf.data", 1).stderr
    assert "nothing.names: there is no such file" in type_in("c45rules -f nothing", 1).stderr
    assert "no format for rules" in type_in("c45rules -f golf --export golf.png", 2).stderr


def test_a_table_needs_its_options_only_once(type_in, samples):
    type_in("c45 -f contracts.csv --target pension --ignore duration --output kept")
    done = type_in("c45rules -f contracts.csv --output kept --export r.json --export r.txt --export r.sql")
    learned = c45py.fit_rules(c45py.read(samples / "contracts.csv", target="pension", ignore="duration"))
    assert len(learned) > 0 and list(c45py.load(samples / "r.json")) == list(learned)
    assert str(learned) in (samples / "r.txt").read_text(encoding="utf-8")
    assert (samples / "r.sql").read_text(encoding="utf-8") == learned.to_sql()
    assert len(c45py.load(samples / "kept.rules")) == len(learned)
    assert "out of date" not in done.stderr and "weights" not in done.stderr
    assert "not grown with" in type_in("c45rules -f contracts.csv --output kept --target duration", 2).stderr


def test_standard_input(type_in, samples):
    table = (samples / "contracts.csv").read_text(encoding="utf-8")
    type_in("c45 -f - --output piped", input=table)
    assert str(c45py.fit_rules(samples / "contracts.csv").rules[0].conditions[0]) in (
        type_in("c45rules -f - --output piped", input=table).stdout
    )


def test_predict_test_and_statistics(type_in, samples):
    type_in("c45 -f golf")
    assert "training data" in type_in("c45rules -f golf --stats").stdout.split("Tested 14")[1]
    (samples / "new.csv").write_text(
        "id,outlook,temperature,humidity,windy,class\n007,sunny,80,90,TRUE,no\n008,sunny,80,?,TRUE,no\n"
    )
    done = type_in("c45rules -f golf --predict new.csv --keep id --explain")
    assert list(csv.reader(io.StringIO(done.stdout))) == [
        ["id", "class", "rule", "confidence", "path"],
        ["007", "no", "3", "0.629961", "outlook = sunny and humidity > 75"],
        ["008", "yes", "default", "", "no rule fires"],
    ]
    assert "1 error (50.0%)" in done.stderr
    assert "numbers its rules from 1" in type_in("c45rules -f golf --predict new.csv").stderr
    for how in ("-f golf --no-save", "--model golf.rules"):
        report = type_in(f"c45rules {how} --test new.csv --stats").stdout
        assert "Tested 2, errors 1 (50.0%)" in report and "0.500" in report and "ROC" not in report
    assert type_in("c45rules --model golf.rules").stdout == f"{c45py.load(samples / 'golf.rules')}\n"
    assert "is a decision tree" in type_in("c45rules --model golf.tree", 1).stderr


def test_a_text_export_is_neither_overwritten_nor_read(type_in, samples):
    type_in("c45 -f golf --export golf.rules")
    text = (samples / "golf.rules").read_bytes()
    refused = type_in("c45rules -f golf", 3)
    assert refused.stdout == "" and "is text" in refused.stderr
    assert "is text" in type_in("c45rules -f golf --predict golf.data", 1).stderr
    assert "exported as text" in type_in("c45rules --model golf.rules", 1).stderr
    assert "Default class" in type_in("c45rules -f golf --no-save").stdout
    assert (samples / "golf.rules").read_bytes() == text


def test_rules_that_are_older_than_the_tree_get_a_warning(type_in, samples):
    type_in("c45 -f golf")
    type_in("c45rules -f golf")
    later = os.path.getmtime(samples / "golf.rules") + 60
    os.utime(samples / "golf.unpruned", (later, later))
    assert "golf.unpruned is newer" in type_in("c45rules -f golf --predict golf.data").stderr


def test_trees_for_other_data_are_refused(type_in, samples):
    type_in("c45 -f golf")
    shutil.copy(samples / "golf.unpruned", samples / "iris.unpruned")
    assert "not a tree for these attributes" in type_in("c45rules -f iris", 1).stderr
    (samples / "d.names").write_text("a, b.\nx: discrete 5.\n")
    (samples / "d.data").write_text("p,a\nq,b\n" * 5)
    type_in("c45 -f d")
    (samples / "d.data").write_text("q,b\np,a\n" * 5)
    assert "other attributes, values or classes" in type_in("c45rules -f d", 1).stderr


def test_weights(type_in, samples):
    type_in("c45 -f golf --class-weight no=3")
    assert "grown with weights" in type_in("c45rules -f golf").stderr
    head = "@relation r\n@attribute x {p,q}\n@attribute y {a,b}\n@data\n"
    (samples / "w.arff").write_text(head + "p,a,{9}\nq,b,{12}\n")
    type_in("c45 -f w.arff")
    done = type_in("c45rules -f w.arff")
    assert "Tested 21, errors 0" in done.stdout and "weights" not in done.stderr
    (samples / "w.arff").write_text(head + "p,a,{9.5}\nq,b,{12}\n")
    assert "whole numbers" in type_in("c45rules -f w.arff", 1).stderr


def test_rules_keep_their_own_names_when_the_table_changes(type_in, samples):
    rows = ["a,yes"] * 9 + ["b,no"] * 6 + ["c,maybe"] * 5
    (samples / "t.csv").write_text("\n".join(["x,y", *rows]), encoding="utf-8")
    type_in("c45 -f t.csv")
    type_in("c45rules -f t.csv")
    before = type_in("c45rules --model t.rules").stdout
    assert "x = b\n\t->  class no" in before
    # The files hold only positions, so these rules have the same bytes and another meaning.
    (samples / "t.csv").write_text("\n".join(["z,y", *rows]).replace("b,", "bb,"), encoding="utf-8")
    type_in("c45 -f t.csv")
    assert type_in("c45rules --model t.rules").stdout == before
    type_in("c45rules -f t.csv")
    assert "z = bb\n\t->  class no" in type_in("c45rules --model t.rules").stdout


def test_rules_from_c45_files_are_not_taken_for_those_of_a_table(type_in, samples):
    type_in("c45 -f golf")
    type_in("c45rules -f golf")
    assert not list(samples.glob("golf.*.json"))
    shutil.copy(samples / "contracts.csv", samples / "golf.csv")
    type_in("c45 -f golf.csv")
    assert "golf.rules is not from golf.csv" in type_in("consultr -f golf.csv", 1).stderr
    assert "outlook = sunny" in type_in("c45rules --model golf.rules").stdout


def test_what_c45_ignored_need_not_be_said_again(type_in, samples):
    type_in("c45 -f labor --ignore duration,vacation")
    said, unsaid = (type_in(f"c45rules -f labor -v1 {more}") for more in ("--ignore duration,vacation", ""))
    assert said.stdout.split("\n")[2:] == unsaid.stdout.split("\n")[2:]
    assert c45py.load(samples / "labor.rules").schema.attributes[0].kind == "ignored"
    type_in("c45 -f labor")
    type_in("c45rules -f labor")
    assert not list(samples.glob("labor.*.json"))
    type_in("c45 -f labor --ignore duration")
    names = samples / "labor.names"
    names.write_text(names.read_text(encoding="utf-8").replace("duration", "years"), encoding="utf-8")
    assert "grown with other attributes" in type_in("c45rules -f labor", 1).stderr


@pytest.mark.parametrize(
    ("name", "rows", "option"),
    [("t.csv", "1.5,a\n2.5,b\n", "--no-header"), ("t.txt", "x y z\n1 1 a\n2 1 b\n", "--separator space")],
)
def test_a_forgotten_option_for_reading_is_named(type_in, samples, name, rows, option):
    (samples / name).write_text(rows)
    type_in(f"c45 -f {name} {option}")
    for command in (f"c45rules -f {name}", f"c45 -f {name} --predict {name}"):
        assert option.split()[0] in type_in(command, 1).stderr
        type_in(f"{command} {option}")


@pytest.mark.parametrize("name", ["w.csv", "w"])
def test_a_column_of_weights_repeats_cases(type_in, samples, name):
    rows = "".join(f"{n % 5},{n % 4},{n % 7},{'ab'[n % 5 < 2 or n % 4 == 3]}\n" for n in range(40))
    (samples / "w.csv").write_text("code,times,size,class\n" + rows, encoding="utf-8")
    type_in("c45 -f w.csv --discrete code --write-names")
    type_in(f"c45 -f {name} --weights times --discrete code")
    assert "give both commands --weights" in type_in(f"c45rules -f {name}").stderr
    done = type_in(f"c45rules -f {name} --weights times --export r.json --stats")
    assert "Statistics on training data (40 items)" in done.stdout
    assert "Read 60 cases" in done.stdout and "warning" not in done.stderr
    learned = c45py.fit_rules(c45py.read(samples / "w.csv", discrete="code", weights="times"))
    assert len(learned) > 0 and list(c45py.load(samples / "r.json")) == list(learned)
