"""Dates, times, amounts, unknown words and ordered levels: what is read, and what is refused."""

import datetime
import json
import re
import shutil
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from support.commands import PROJECT, run
from support.reading import write

import c45py
from c45py.data.dates import cell_moment, moment_of_text
from c45py.data.files.scanner.lines import iso_moments
from c45py.data.sparse import as_dense
from c45py.data.value_text import exact_text

INPUTS = PROJECT / "tests" / "data" / "inputs"
STORED = PROJECT / "tests" / "data" / "stored"
pytestmark = pytest.mark.filterwarnings("error::c45py.C45Warning")


@pytest.fixture(params=["file", "frame"])
def table(request, tmp_path):
    """Makes a table with these cells in the column x, as a file or as a frame of text."""

    def make(cells, **others):
        frame = pd.DataFrame({"x": cells, **others, "y": (["a", "b"] * len(cells))[: len(cells)]})
        if request.param == "frame":
            return frame
        frame.to_csv(tmp_path / "t.csv", index=False)
        return tmp_path / "t.csv"

    return make


def texts_of(data, column=0):
    attribute = data.schema.attributes[column]
    numbers = as_dense(data._table.values)[:, column].tolist()
    return [None if np.isnan(number) else exact_text(attribute, number) for number in numbers]


def measure_of(data):
    attribute = data.schema.attributes[0]
    return attribute.notation.measure if attribute.kind == "continuous" else attribute.kind


DAYS = ["2023-05-04", "2023-09-30"]
SPELLINGS = [
    (DAYS, "date", DAYS),
    (["2023-5-4", "2023-09-30"], "date", DAYS),
    (["2023/05/04", "2023/9/30"], "date", DAYS),
    (["04/05/2023", "30/09/2023"], "date", DAYS),
    (["5/4/2023", "9/30/2023"], "date", DAYS),
    (["04.05.23", "30.09.23"], "date", DAYS),
    (["4 May 2023", "30 September 2023"], "date", DAYS),
    (["Thursday, May 4th, 2023", "Sat, Sept. 30, 2023"], "date", DAYS),
    (["04-MAY-23", "30-SEP-23"], "date", DAYS),
    (["04may2023", "30sep2023"], "date", DAYS),
    (["2023-05-04 00:00:00", "2023-09-30T00:00:00Z"], "date", DAYS),
    (["2023-05", "2023-09"], "date", ["2023-05-01", "2023-09-01"]),
    (["2023 May", "2023 Sep"], "date", ["2023-05-01", "2023-09-01"]),
    (["1.250.400.000", "2.100.000.000"], "amount", ["1250400000.0", "2100000000.0"]),
    (["0001-01-01", "9999-12-31", "NaT", ""], "date", ["0001-01-01", "9999-12-31", None, None]),
    (["2023-05-04T08:45:07.9+02:00", "2023-05-04"], "timestamp", ["2023-05-04T06:45:07", "2023-05-04T00:00"]),
    (["2023-05-04 8:45", "2023-05-04 09:00 UTC"], "timestamp", ["2023-05-04T08:45", "2023-05-04T09:00"]),
    (["5/4/2023 12:05 AM", "9/30/2023 1:00:09 pm"], "timestamp", ["2023-05-04T00:05", "2023-09-30T13:00:09"]),
    (["8:15", "1:30 PM", "23:59:59"], "time", ["08:15", "13:30", "23:59:59"]),
    (["01:03:00", "00:45:10"], "duration", ["01:03:00", "00:45:10"]),
    (["26:03:00", "-0:30:00.5"], "duration", ["26:03:00", "-00:30:00.5"]),
    (["1 days 02:03:00", "-1 day, 23:00:00", "PT90M"], "duration", ["26:03:00", "-01:00:00", "01:30:00"]),
    (["1,250.40", "310.5", "2,000"], "amount", ["1250.4", "310.5", "2000"]),
    (["1.250,40", "310,5", "2.000"], "amount", ["1250.4", "310.5", "2000"]),
    (["1\xa0250,40", "1'000", "7"], "amount", ["1250.4", "1000", "7"]),
    (["12,34,567", "5"], "amount", ["1234567", "5"]),
    (["$5.50", "-$3", "$-4", "0"], "amount", ["5.5", "-3", "-4", "0"]),
    (["$1,200", "$900"], "amount", ["1200", "900"]),
    (["5,50 €", "1.200 €"], "amount", ["5.5", "1200"]),
    (["3.5%", "-12 %", "0", "NA"], "amount", ["3.5", "-12", "0", None]),
    (["(1,200)", "300", "4,500"], "amount", ["-1200", "300", "4500"]),
    (["1,5", "2,25"], "plain", ["1.5", "2.25"]),
    (["1.200", "7.100"], "plain", ["1.2", "7.1"]),
]


@pytest.mark.parametrize(("cells", "measure", "meant"), SPELLINGS, ids=[each[0][0] for each in SPELLINGS])
def test_a_spelling_that_fits_the_whole_column_is_read(table, cells, measure, meant):
    data = c45py.read(table(cells))
    assert (measure_of(data), texts_of(data)) == (measure, meant)


@pytest.mark.parametrize(
    ("cells", "options", "meant"),
    [
        (["04/05/2023", "03/09/2023"], {"date_format": "%m/%d/%Y"}, ["2023-04-05", "2023-03-09"]),
        (
            ["04/05/2023 10:00", "2023-09-03"],
            {"date_format": "%d/%m/%Y"},
            ["2023-05-04T10:00", "2023-09-03T00:00"],
        ),
        (["2023-04-05", "2023-30-09"], {"date_format": "%Y-%d-%m"}, DAYS),
        ([20230504, 20230930], {"date_format": "%Y%m%d"}, DAYS),
        (["20230504", "20230930"], {"date_format": "%Y%m%d"}, DAYS),
        (["59:30", "1:05"], {"date_format": "%M:%S"}, ["00:59:30", "00:01:05"]),
        (["6,400", "950"], {"decimal_mark": "."}, ["6400", "950"]),
        (["6,400", "950"], {"decimal_mark": ","}, ["6.4", "950"]),
        (["6.400", "950"], {"decimal_mark": ","}, ["6400", "950"]),
        (["1", "N.A.", "-999.0", "2"], {"unknown": ["n.a.", -999]}, ["1", None, None, "2"]),
        ([1, -999, 2], {"unknown": "-999"}, ["1", None, "2"]),
        (["$1", "-$999", "tbd"], {"unknown": ["tbd", -999]}, ["1", None, None]),
        (["p", "n.a.", "-999", "q"], {"unknown": ["n.a.", -999]}, ["p", None, None, "q"]),
        ([*DAYS, "0", "9999-12-31"], {"unknown": [0, "9999-12-31"]}, [*DAYS, None, None]),
        ([*DAYS, "9999-12-31 00:00"], {"unknown": "9999-12-31"}, [*DAYS, None]),
        (["5%", "7"], {"continuous": "x"}, ["5", "7"]),
    ],
)
def test_an_option_settles_what_is_in_doubt(table, cells, options, meant):
    assert texts_of(c45py.read(table(cells), **options)) == meant


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2023", "03/04/2023"], "days and months cannot be told apart.*date_format="),
        (["23/05/17", "23/06/01", "23/06/30"], "days and years cannot be told apart.*date_format="),
        (["13/01/2023", "01/13/2023", "14/01/2023"], "'01/13/2023' is not written as the others"),
        (["13/01/2023", "14/01/2023", "2023-01-02"], "'2023-01-02' is not written as the others"),
        ([*DAYS, "2023-02-30"], "'2023-02-30' is not written as the others"),
        ([*DAYS, "pending"], "'pending' is not written as the others.*unknown="),
        ([*DAYS, "Total"], "but also 'Total'.*Delete its row"),
        (["13:30", "10:30", "12:45", "1315", "1030"], "holds times, such as|not written as the others"),
        (["2.7.18", "3.9.16", "3.13.11"], "may be version numbers"),
        (["192.168.100.101", "172.217.164.110"], "look like codes"),
        (["+48 555 123 456", "+34 666 777 888"], "look like codes"),
        (["2009-10", "2010-11"], "pairs of years"),
        (["59:30", "1:02:10"], "'59:30' may be hours and minutes, or minutes and seconds"),
        (["$5", "€6", "$7", "€8"], "is not a plain number"),
    ],
)
def test_what_would_need_a_guess_stays_labels_with_a_warning(table, cells, message):
    with pytest.warns(c45py.C45Warning, match=message):
        assert measure_of(c45py.read(table(cells))) == "discrete"


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["6,400", "950"], {}, "'6,400' in 'x' is ambiguous(?s:.*)decimal_mark="),
        (["1.200 €", "950 €"], {}, "is ambiguous(?s:.*)decimal_mark="),
        (["1,250.40", "1.250,40"], {}, "is ambiguous"),
        ([*"12345", "n.a."], {}, "'n.a.' is not a number(?s:.*)unknown="),
        (["$1", "$2", "$3", "$4", "€5"], {}, r"'€5' in 'x' is not in \$"),
        ([*"12345", "6%"], {}, "'6%' is not a number"),
        ([*"12345", "2023-05-04"], {}, "'2023-05-04' is not a number"),
        (["01/02/2023", "03/04/2023"], {"continuous": "x"}, "cannot be told apart(?s:.*)date_format="),
        (["01/02/2023", "13/04/2023"], {"date_format": "%m/%d/%Y"}, "'13/04/2023' in 'x' does not fit"),
        (["p", "q"], {"ordered": {"x": ["p", "r"]}}, "'q' is not one of the ordered levels of 'x'"),
        (["p", "q"], {"ordered": {"x": ["p", "q", "p"]}}, "'p' stands twice"),
        (["p", "q"], {"ordered": {"x": "pq"}}, "Give a list"),
        (["p", "q"], {"ordered": "y"}, "is the class"),
        (["p", "q"], {"ordered": "x", "discrete": "x"}, "both discrete and ordered"),
        (["p", "q"], {"date_format": "dd/mm/yyyy"}, "not a strptime pattern"),
        (["p", "q"], {"date_format": "%d%d"}, "not a strptime pattern"),
        (["p", "q"], {"decimal_mark": ";"}, "a point or a comma"),
        (["p", "q"], {"unknown": [["n.a."]]}, "a word or a number"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_remedy(table, cells, options, message):
    with pytest.raises(c45py.C45Error, match=message):
        c45py.read(table(cells), **options)


@pytest.mark.parametrize("cells", [["Mark 1", "Mark 2"], ["Decade 1", "Decade 2"], ["1234-01", "1067-02"]])
def test_labels_that_are_a_little_like_dates_get_no_warning(table, cells):
    assert measure_of(c45py.read(table(cells))) == "discrete"


@pytest.mark.parametrize("options", [{}, {"date_format": "%d/%m/%y"}, {"continuous": "x"}])
def test_a_short_year_that_is_read_as_far_ahead_gets_a_warning(table, options):
    with pytest.warns(c45py.C45Warning, match="'25/11/63' in 'x' is read as a date in 2050 or later"):
        data = c45py.read(table(["29/10/75", "25/11/63"]), **options)
    assert texts_of(data) == ["1975-10-29", "2063-11-25"]


def test_ranges_of_hours_are_labels_and_not_times_with_a_zone(table):
    assert measure_of(c45py.read(table(["08:00-09:00", "09:00-17:00"]))) == "discrete"


@pytest.mark.parametrize("cells", [DAYS, ["8:15", "9:30"], ["$5", "$6"], ["6,400", "950"]])
def test_discrete_brings_the_labels_back(table, cells):
    assert set(c45py.read(table(cells), discrete="x").schema.attributes[0].values) == set(cells)


def test_warnings_that_are_cut_short_count_and_name_the_rest(table):
    codes = {name: ["01", "?"] for name in "abcdef"}
    with pytest.warns(c45py.C45Warning) as caught:
        c45py.read(table(["01", "?"], **codes, p=["NA", "u"], q=["NA", "u"], r=["u", "U"], s=["u", "U"]))
    messages = [str(each.message) for each in caught]
    assert re.search("2 more columns .*: 'e', 'f'", messages[5])
    assert messages[6].endswith("1 more column: 's'.") and messages[7].endswith("1 more column: 'q'.")


MOMENTS = [datetime.datetime(2023, 5, 4, 8, 45, 7, 900_000), None, datetime.datetime(1969, 12, 31, 23, 59)]
CLOCKS = [datetime.time(18, 45, 7), None, datetime.time(0, 1)]
LENGTHS = [datetime.timedelta(days=1, seconds=0.5), None, datetime.timedelta(minutes=-3)]


@pytest.mark.parametrize(
    ("cells", "measure"),
    [
        ([moment and moment.date() for moment in MOMENTS], "date"),
        (MOMENTS, "timestamp"),
        (
            [
                each and each.replace(tzinfo=datetime.timezone(datetime.timedelta(hours=2)))
                for each in MOMENTS
            ],
            "timestamp",
        ),
        (CLOCKS, "time"),
        (LENGTHS, "duration"),
    ],
)
def test_every_librarys_types_give_the_numbers_of_their_csv_file(tmp_path, cells, measure):
    columns = {"x": cells, "y": ["a", "b", "a"]}
    pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
    arrow = pa.table(columns)
    expected = c45py.read(tmp_path / "t.csv")
    frames = [pd.DataFrame(columns), arrow.to_pandas(types_mapper=pd.ArrowDtype), pl.DataFrame(columns)]
    for source in (columns, arrow, *frames):
        data = c45py.read(source)
        assert (measure_of(data), data.schema) == (measure, expected.schema)
        assert np.array_equal(data._table.values, expected._table.values, equal_nan=True)


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
def test_numpys_dates_are_dates_and_never_plain_numbers(unit):
    days = np.array([*DAYS, "NaT"], f"M8[{unit}]")
    assert texts_of(c45py.read(days[:, None], ["a", "b", "a"])) == [*DAYS, None]
    assert texts_of(c45py.read([{"x": day} for day in days], ["a", "b", "a"])) == [*DAYS, None]
    model = c45py.fit({"x": [1, 2, 8, 9], "y": list("aabb")})
    for cases in ({"x": days}, {"x": days[0]}):
        with pytest.raises(c45py.InputError, match="not a number"):
            model.predict(cases)


def test_pandas_periods_are_the_days_that_they_start_on():
    months = pd.DataFrame({"x": pd.period_range("2023-05", periods=2, freq="M"), "y": ["a", "b"]})
    assert texts_of(c45py.read(months)) == ["2023-05-01", "2023-06-01"]


def test_a_years_timestamps_are_kept_to_the_second_and_meet_no_limit(table):
    moments = np.datetime64("2023-01-01T00:00:00") + np.arange(0, 365 * 86_400, 233)
    data = c45py.read(table(np.datetime_as_string(moments)))
    origin = data.schema.attributes[0].notation.origin
    assert np.array_equal(data._table.values[:, 0].astype(np.int64) + origin, moments.astype(np.int64))


@settings(max_examples=300, deadline=None)
@given(
    st.from_regex(
        r"[012]\d{3}-[01]\d-[0-3]\d([T ][0-2]\d:[0-6]\d(:[0-6]\d(\.\d{0,9})?)?(Z|[+-][0-2]\d(:?[0-6]\d)?)?)?",
        fullmatch=True,
        alphabet=st.characters(codec="ascii"),
    )
)
def test_the_fast_path_for_iso_reads_as_the_rule_does(text):
    seconds = np.array(["NaT"], "M8[s]")
    iso_moments([text], seconds.view(np.int64))
    assert (None if np.isnat(seconds[0]) else seconds.view(np.int64)[0]) == cell_moment(text)


def test_ordered_levels_are_given_or_declared_or_sorted(tmp_path):
    grades = ["mid", "low", "high", "mid"]
    levels = ("low", "mid", "high")
    write(tmp_path / "t.arff", "@relation t\n@attribute x {low,mid,high}\n@attribute y {a}\n@data\nmid,a\n")
    for source, ordered, expected in [
        ({"x": grades, "y": list("abab")}, {"x": levels}, levels),
        ({"x": grades, "y": list("abab")}, ["x"], ("high", "low", "mid")),
        ({"x": [10, 9, 100, 9], "y": list("abab")}, "x", ("9", "10", "100")),
        (pd.DataFrame({"x": pd.Categorical(grades, levels), "y": list("abab")}), {"x": None}, levels),
        (tmp_path / "t.arff", "x", levels),
    ]:
        assert c45py.read(source, ordered=ordered).schema.attributes[0].notation.levels == expected
    never_unasked = pd.DataFrame({"x": pd.Categorical(grades, levels, ordered=True), "y": list("abab")})
    assert measure_of(c45py.read(never_unasked)) == "discrete"


def test_a_sparse_matrix_has_levels_and_unknown_codes_as_its_dense_form_does():
    dense = np.array([[0, 5, 1], [3, -9, 0], [7, 0, 1], [3, 2, 0]] * 3)
    for options in ({"ordered": [0], "unknown": -9}, {"unknown": [0], "discrete": [0]}):
        forms = (dense[:, :2], scipy.sparse.csr_array(dense[:, :2]))
        expected, found = (c45py.read(form, dense[:, 2] + 1, **options) for form in forms)
        assert found.schema == expected.schema
        assert np.array_equal(as_dense(found._table.values), expected._table.values, equal_nan=True)
        model = c45py.fit(found)
        assert np.array_equal(model.predict_proba(forms[0]), model.predict_proba(forms[1]))


def test_arff_dates_are_read_by_their_own_pattern_when_continuous_names_them(tmp_path):
    header = (
        '@relation t\n@attribute x date "dd/MM/yyyy HH:mm"\n@attribute z date\n@attribute y {a,b}\n@data\n'
    )
    rows = "'01/02/2023 10:00',2023-05-04T08:00:00,a\n'03/04/2023 11:30',?,b\n"
    path = write(tmp_path / "t.arff", header + rows * 2)
    data = c45py.read(path, continuous=["x", "z"])
    assert texts_of(data)[:2] == ["2023-02-01T10:00", "2023-04-03T11:30"]
    assert texts_of(data, 1)[:2] == ["2023-05-04T08:00", None]
    assert list(c45py.fit(data).predict(path)) == list("abab")
    with pytest.warns(c45py.C45Warning, match="ignored: 'x', 'z'.*continuous="):
        c45py.read(path)


def test_a_model_reads_its_own_spelling_and_iso_and_warns_of_later_dates(tmp_path):
    c45py.fit(INPUTS / "dates" / "t.csv").save(tmp_path / "t.json")
    model = c45py.load(tmp_path / "t.json")
    cells = ["04/05/2023", "05/05/2023", "2023-05-04 23:00", datetime.date(2023, 5, 5), "2025-01-01"]
    assert list(model.predict({"joined": cells})) == ["no", "yes", "no", "yes", "yes"]
    with pytest.warns(c45py.C45Warning, match="2 of 3 cases, 'joined' is later than .* 2024-03-03"):
        model.predict({"joined": ["2024-03-03", "2024-03-04", "2025-01-01"]})
    for cell in (19_481, "05/13/2023"):
        with pytest.raises(c45py.InputError, match="is not a date, but 'joined' holds dates"):
            model.predict({"joined": cell})


def test_a_dataset_is_read_by_the_notation_of_the_model_that_it_is_given_to():
    def cases(start, count, **options):
        moments = pd.date_range(start, periods=count, freq="7h")
        grades = np.where(moments.hour < 12, "low", "high")
        frame = pd.DataFrame({"at": moments, "grade": grades, "y": (moments.month > 2) & (grades == "low")})
        return frame, c45py.read(frame, **options)

    model = c45py.fit(cases("2023-01-01", 900, ordered={"grade": ["low", "high"]})[1])
    frame, data = cases("2023-02-20", 60, ordered="grade")
    assert data.schema.attributes[0].notation.origin != model.schema.attributes[0].notation.origin
    assert list(model.predict(data)) == list(model.predict(frame)) == list(map(str, frame.y))
    as_labels = c45py.fit(c45py.read(INPUTS / "dates" / "t.csv", discrete="joined"), min_cases=1, prune=False)
    dates = c45py.read(INPUTS / "dates" / "t.csv")
    assert list(as_labels.predict(dates)) == list(dates.classes)


def test_the_estimators_take_the_same_options_and_need_every_column():
    X = pd.DataFrame(
        {"day": ["01/02/2023", "02/03/2023", "03/04/2023", "tbd"] * 4, "grade": list("lhlh") * 4}
    )
    options = {"date_format": "%d/%m/%Y", "unknown": "tbd", "ordered": {"grade": ["l", "h"]}}
    for kind in (c45py.C45Classifier, c45py.C45RulesClassifier, c45py.ECCClassifier):
        estimator = kind(**options).fit(X, [0, 1, 1, 1] * 4)
        assert list(estimator.predict(X)[:3]) == [0, 1, 1]
        with pytest.warns(c45py.C45Warning, match="'day' is later"):
            estimator.predict(X.assign(day="2030-01-01"))
        with pytest.raises(c45py.InputError, match="no column 'grade'"):
            estimator.predict(X[["day"]])


def test_a_multilabel_pair_of_files_shares_the_training_files_notations(tmp_path):
    header = "@relation t\n@attribute at date\n@attribute grade string\n@attribute on {0,1}\n@data\n"
    write(tmp_path / "t-train.arff", header + "2023-01-01T08:00:00,B,0\n2023-01-02T08:00:00,D,1\n")
    write(tmp_path / "t-test.arff", header + "2023-06-01T08:00:00,C,0\n2023-06-02T08:00:00,A,1\n")
    X, _ = c45py.read_multilabel(tmp_path / "t", labels=1, continuous="at", ordered="grade").to_pandas()
    assert list(X["at"].dt.strftime("%m-%d %H")) == ["01-01 08", "01-02 08", "06-01 08", "06-02 08"]
    assert list(X["grade"]) == list("BDCA") and list(X["grade"].cat.categories) == list("ABCD")


@pytest.mark.parametrize("learn", [c45py.fit, c45py.fit_rules])
def test_only_the_tested_columns_are_needed_and_judged(learn):
    folder = INPUTS / "untested-columns"
    model = learn(folder / "t.csv")
    for cases in (folder / "new.csv", pd.read_csv(folder / "new.csv"), [[25, "x", "y"], [55, 1, "Ayr"]]):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*matched by position")
            assert list(model.predict(cases)) == ["no", "yes"]
    with pytest.raises(c45py.InputError, match="no column 'age'"):
        model.predict({"income": 5})


def test_a_header_with_no_cases_is_refused_under_weights(tmp_path):
    with pytest.raises(c45py.InputError, match="holds no cases"):
        c45py.read(write(tmp_path / "t.csv", "x,w,y\n"), weights="w")


@pytest.mark.parametrize("cell", ['"1,200"', '" 1,200"', '"\t1,200 "', ' "  1,200"'])
def test_blanks_in_the_quotes_do_not_hide_an_ambiguous_comma(tmp_path, cell):
    path = write(tmp_path / "t.csv", f"x,y\n{cell},a\n900,b\n")
    with pytest.raises(c45py.InputError, match="t.csv:2: '1,200' in 'x' is ambiguous"):
        c45py.read(path)
    assert c45py.read(path, decimal_mark=".")._table.values[:, 0].tolist() == [1200, 900]


def test_a_first_case_with_a_date_is_not_taken_for_the_header(tmp_path):
    with pytest.raises(c45py.InputError, match="looks like a case"):
        c45py.read(write(tmp_path / "t.csv", "2023-05-04,$5,a\n2023-05-05,$6,b\n2023-05-06,$7,a\n"))


@pytest.mark.parametrize(
    ("folder", "options", "line"),
    [
        ("dates", [], "joined <= 2023-05-04 : no"),
        ("dates-ambiguous", [], "--date-format"),
        ("dates-ambiguous", ["--date-format", "%d/%m/%Y"], "joined <= 2023-04-03 : no"),
        ("times", [], "arrival <= 08:45 : long"),
        ("thousands-separator", [], "price <= 990.75 : yes"),
        ("warnings-cut-at-five", [], "amounts 'a', 'b', 'c', 'd', 'e', 'margin'; dates 'sold'"),
    ],
)
def test_the_command_prints_them_as_what_they_are(tmp_path, folder, options, line):
    shutil.copy(INPUTS / folder / "t.csv", tmp_path)
    result = run("c45", "-f", "t.csv", *options, cwd=tmp_path)
    assert result.returncode == 0 and line in result.stdout + result.stderr


def test_the_rules_and_later_runs_take_the_notations_from_the_saved_tree(tmp_path):
    rows = ['01/02/2023,low,"6,400",1,no', "02/03/2023,mid,-999,2,no", "03/04/2023,high,70,2,yes"]
    write(tmp_path / "t.csv", "\n".join(["day,grade,fee,w,y", *rows * 4]))
    write(tmp_path / "new.csv", 'day,grade,fee\n03/04/2023,high,-999\n2023-02-01,low,"6,400"\n')
    options = ["--date-format", "%d/%m/%Y", "--decimal-mark", ".", "--unknown", "-999", "--weights", "w"]
    grown = run("c45", "-f", "t.csv", *options, "--ordered", "grade=low,mid,high", cwd=tmp_path)
    assert "dates 'day'; ordered 'grade'" in grown.stderr and "amounts 'fee'" in grown.stderr
    rules = run("c45rules", "-f", "t.csv", "--weights", "w", cwd=tmp_path)
    assert (rules.returncode, rules.stderr) == (0, "") and "day <= 2023-03-02" in rules.stdout
    for command in ("c45", "c45rules"):
        predicted = run(command, "-f", "t.csv", "--predict", "new.csv", cwd=tmp_path)
        assert [line.split(",")[0] for line in predicted.stdout.split()[1:]] == ["yes", "no"]
    refused = run("c45", "-f", "t.csv", "--predict", "new.csv", "--ordered", "grade=a,b", cwd=tmp_path)
    assert refused.returncode and "was not grown with this --ordered 'grade'" in refused.stderr


def test_unknown_words_in_c45_files_are_saved_with_the_tree(tmp_path):
    write(tmp_path / "t.names", "a, b.\nx: continuous.\n")
    write(tmp_path / "t.data", "1,a\n2,a\n-999,b\n8,b\n9,b\nn.a.,a\n" * 2)
    assert run("c45", "-f", "t", "--unknown", "-999,n.a.", cwd=tmp_path).returncode == 0
    assert run("c45rules", "-f", "t", cwd=tmp_path).returncode == 0
    assert c45py.load(tmp_path / "t.tree").predict_proba({"x": -999}).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize(
    "name", ["loans.tree", "loans-tree.json", "loans.rules", "loans-rules.json", "loans.ecc"]
)
@pytest.mark.filterwarnings("ignore:.*is newer than")
def test_stored_models_with_notations_open(name):
    """They were made from loans.csv, with ``--ordered grade=low,mid,high --unknown n.a.``. Never again."""
    model = c45py.load(STORED / name)
    attributes = model.attributes if name.endswith(".ecc") else model.schema.attributes
    notations = [attribute.notation for attribute in attributes]
    assert [(each.measure, each.pattern, each.decimal_mark) for each in notations] == [
        ("timestamp", "%d.%m.%Y", "."),
        ("amount", "", ","),
        ("level", "", "."),
    ]
    cases = {"at": ["13.01.2023 09:00"] * 2, "sum": ["1.200,50 €", "9.000 €"], "grade": ["high", "high"]}
    assert [int(answer) for answer in np.ravel(model.predict(cases))] == [0, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"measure": "era"},
        {"origin": 1e99},
        {"decimal_mark": ";"},
        {"levels": ["a"]},
        {"latest": "x"},
        {"unit": 1},
    ],
)
def test_a_damaged_notation_is_refused(tmp_path, change):
    document = json.loads((STORED / "loans-tree.json").read_text(encoding="utf-8"))
    document["schema"]["attributes"][0]["notation"] |= change
    with pytest.raises(c45py.InputError, match="damaged: in attribute 1"):
        c45py.load(write(tmp_path / "t.json", json.dumps(document)))


def test_the_later_version_is_written_only_when_it_is_needed(tmp_path):
    for cells, version in (([1, 2], 1), (["1,5", "2,5"], 2), (DAYS, 2)):
        c45py.fit({"x": cells, "y": ["a", "b"]}).save(tmp_path / "t.json")
        assert json.loads((tmp_path / "t.json").read_text())["version"] == version


def test_each_timestamp_is_parsed_once(table, monkeypatch):
    start = datetime.datetime(2023, 1, 1, 8, 45)
    moments = [start + datetime.timedelta(minutes=7 * step) for step in range(3000)]
    cells = ["NA", *(f"{moment:%d/%m/%Y %H:%M}" for moment in moments), "?"]
    parsed = []

    def counted(text, pattern):
        parsed.append(text)
        return moment_of_text(text, pattern)

    monkeypatch.setattr("c45py.data.dates.moment_of_text", counted)
    data = c45py.read(table(cells))
    assert texts_of(data) == [None, *(moment.isoformat(timespec="minutes") for moment in moments), None]
    # Month first reads the first twelve days too, and must be ruled out without going through them all.
    assert len(parsed) < 1.1 * len(moments)
