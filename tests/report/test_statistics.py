import numpy as np

from c45py.learn.evaluation import evaluate
from c45py.report.statistics import statistics_text


def lines_of(classes, actual, predicted, importances=None, areas=None):
    evaluation = evaluate(classes, np.array(actual), np.array(predicted), importances or {"x": 0.0}, areas)
    return [line.removeprefix("\t") for line in statistics_text(evaluation, "test data").splitlines()]


def test_the_whole_text():
    importances = {"p": 0.25, "q": 0.0, "r": 0.75}
    lines = lines_of(["a", "b", "c"], [0, 0, 0, 1, 2], [0, 0, 1, 1, 0], importances, [0.75, 0.875, 0.5])
    assert "\n".join(lines) == (
        """
Statistics on test data (5 items):

Accuracy  0.600  (3 of 5)
Kappa     0.286
Error     0.400  (95% interval 0.118 to 0.769)

Cases  Precision  Recall     F1  ROC area  Class
-----  ---------  ------  -----  --------  -----
    3      0.667   0.667  0.667     0.750  a
    1      0.500   1.000  0.667     0.875  b
    1        n/a   0.000  0.000     0.500  c
n/a is undefined: no case has the class, or none was given it, or all have it.

(a)  (b)  (c)  <-classified as
---  ---  ---
  2    1    0  (a): class a
  0    1    0  (b): class b
  1    0    0  (c): class c

Importance  Attribute
----------  ---------
     0.750  r
     0.250  p
     0.000  (the other 1)"""
    )


def test_rules_have_no_roc_area_and_one_class_has_no_kappa():
    text = "\n".join(lines_of(["a"], [0, 0], [0, 0]))
    assert "ROC" not in text
    assert "Kappa     n/a    (undefined" in text


def test_large_counts_and_odd_names_keep_their_columns():
    lines = lines_of(["a\nb", "詐欺" * 80], [0] * 223_456 + [1], [0] * 123_456 + [1] * 100_001)
    start = lines.index("   (a)     (b)  <-classified as")
    assert lines[start + 2] == "123456  100000  (a): class a\\nb"
    assert lines[start + 3] == "     0       1  (b): class " + "詐欺" * 80


def test_many_classes_give_a_list_of_cells():
    names, actual = [f"k{number}" for number in range(5000)], np.arange(5000).repeat(3)
    lines = lines_of(names, actual, np.where(np.arange(15000) == 14999, 7, actual))
    start = lines.index("    2  k4999 -> k4999")
    assert lines[start + 1] == "    1  k4999 -> k7  (wrong)"
    assert max(map(len, lines)) < 80


def test_a_few_of_many_classes_still_give_a_matrix():
    assert "  1     1  (aa): class 26" in lines_of(list(map(str, range(99))), [25, 26, 26], [25, 25, 26])
