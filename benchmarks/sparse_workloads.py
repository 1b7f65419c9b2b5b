"""Writes synthetic sparse multi-label sets as Mulan's files: sparse_workloads.py FOLDER NAME ...

They have the shapes of Mulan's large sets, and are the same on every run. Words follow Zipf's law, and
each label has a few words of its own. NAME-x10 has the same cells, spread over ten times the columns.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

WORDS_OF_A_LABEL = 15
WIDE = "-x10"


class Shape(NamedTuple):
    cases: int
    attributes: int
    labels: int
    words_in_a_case: int
    labels_in_a_case: float
    numeric: bool = False


SHAPES = {
    "like-bibtex": Shape(7_395, 1_836, 159, 69, 2.4),
    "like-delicious": Shape(16_105, 500, 983, 18, 19.0),
    "like-rcv1": Shape(6_000, 47_236, 101, 75, 2.9, numeric=True),
    "like-tmc2007": Shape(28_596, 49_060, 22, 100, 2.2),
}


def zipf(count, offset):
    """The running sum of each rank's share."""
    shares = np.cumsum(1 / (np.arange(count) + offset))
    return shares / shares[-1]


def cases(shape):
    """Each case's words, their values, and its labels."""
    random = np.random.RandomState(45)
    word_shares, label_shares = zipf(shape.attributes, 10), zipf(shape.labels, 3)
    topics = random.randint(shape.attributes, size=(shape.labels, WORDS_OF_A_LABEL))
    for _ in range(shape.cases):
        draws = random.random_sample(1 + random.poisson(shape.labels_in_a_case - 1))
        labels = np.unique(label_shares.searchsorted(draws))
        common = word_shares.searchsorted(random.random_sample(shape.words_in_a_case * 3 // 4))
        words = np.union1d(common, random.choice(topics[labels].ravel(), shape.words_in_a_case // 4))
        values = np.ones(len(words))
        if shape.numeric:
            values = np.round(0.01 + 0.3 * random.random_sample(len(words)), 5)
        yield words, values, labels


def write(folder, name):
    shape, spread = SHAPES[name.removesuffix(WIDE)], 10 if name.endswith(WIDE) else 1
    width, kind = shape.attributes * spread, "numeric" if shape.numeric else "{0,1}"
    with open(Path(folder, f"{name}.arff"), "w") as out:
        out.write(f"@relation {name}\n")
        out.writelines(f"@attribute w{word} {kind}\n" for word in range(width))
        out.writelines(f"@attribute label{label} {{0,1}}\n" for label in range(shape.labels))
        out.write("@data\n")
        for words, values, labels in cases(shape):
            cells = zip((words * spread).tolist(), values.tolist(), strict=True)
            texts = [f"{word} {value:g}" for word, value in cells] + [
                f"{width + label} 1" for label in labels
            ]
            out.write("{" + ",".join(texts) + "}\n")
    names = "".join(f'<label name="label{label}"/>' for label in range(shape.labels))
    Path(folder, f"{name}.xml").write_text(f"<labels>{names}</labels>\n")


if __name__ == "__main__":
    if len(sys.argv) < 3 or not {name.removesuffix(WIDE) for name in sys.argv[2:]} <= set(SHAPES):
        sys.exit(f"{__doc__}\nWorkloads: {', '.join(SHAPES)}")
    for workload in sys.argv[2:]:
        write(sys.argv[1], workload)
