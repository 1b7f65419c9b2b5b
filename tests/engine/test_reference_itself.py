"""The reference is only a yardstick if it, too, agrees with Release 8 and with worked figures."""

import getopt
from itertools import islice

import pytest
from reference.credal import credal_gain, highest_entropy
from reference.learning import learn
from reference.tree_bytes import file_bytes
from reference.windowing import glibc_random
from support.recorded import RUNS, data_stem, digest

from c45py.data.files.load import find_source, read_training
from c45py.learn.options import Options

FLAGS = {"-g": "gain", "-s": "subsets", "-p": "soft_thresholds", "-C": "credal"}
NUMBERS = {"-m": "min_cases", "-c": "confidence", "-t": "trials", "-w": "window", "-i": "increment"}
SMALL_RUNS = [
    recorded for recorded in RUNS if data_stem(recorded).with_suffix(".data").stat().st_size < 15_000
]


def options_of(line):
    given = dict(getopt.getopt(line.split(), "gspCum:c:t:w:i:v:")[0])
    flags = {name: letter in given for letter, name in FLAGS.items()}
    numbers = {
        name: (float if letter == "-c" else int)(given[letter])
        for letter, name in NUMBERS.items()
        if letter in given
    }
    return Options(**flags, **numbers)


@pytest.mark.parametrize("recorded", SMALL_RUNS, ids=lambda recorded: recorded["case"])
def test_it_grows_release_8s_trees(recorded):
    table = read_training(find_source(str(data_stem(recorded))), print)
    learned = learn(table, options_of(recorded["options"]))
    assert digest(file_bytes(learned.trials, table.schema)) == recorded["unpruned"]
    assert digest(file_bytes([learned.tree], table.schema)) == recorded["tree"]


@pytest.mark.parametrize(
    ("rows", "s", "parent", "entropies", "gain"),
    [
        ([(10, 3), (4, 0)], 1, 0.764205, [0.863121, 0.721928], -0.067540),
        ([(3, 6), (6, 0)], 1, 0.988699, [0.970951, 0.591673], 0.159978),
        ([(1, 5), (8, 1)], 1, 0.988699, [0.863121, 0.721928], 0.205000),
        ([(5, 0, 0), (1, 4, 0.5), (0, 0, 0)], 1, 1.402934, [0.816689, 1.345852, 1.584963], 0.266361),
        ([(5, 1, 0), (1, 4, 2)], 2, 1.565596, [1.329434, 1.546632], 0.105844),
    ],
)
def test_credal_gain(rows, s, parent, entropies, gain):
    assert highest_entropy(list(map(sum, zip(*rows, strict=True))), s) == pytest.approx(parent, abs=1e-6)
    assert [highest_entropy(row, s) for row in rows] == pytest.approx(entropies, abs=1e-6)
    assert credal_gain(rows, s) == pytest.approx(gain, abs=1e-6)


def test_the_random_stream_is_glibcs():
    assert list(islice(glibc_random(), 2)) == [1804289383, 846930886]
