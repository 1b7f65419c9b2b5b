"""The economies that wide sparse files need change nothing that a user can see."""

import copy
import dataclasses
import pickle

import pytest

import c45py
from c45py import Attribute
from c45py.data.sparse import attributes_like

SIZE = Attribute("size", "discrete", ("s", "l"), 3)
# As the first release wrote it, when an attribute had a dictionary and no slots.
OLD_PICKLE = (
    b"\x80\x02cc45py.data.schema\nAttribute\nq\x00)\x81q\x01}q\x02(X\x04\x00\x00\x00nameq\x03X\x01\x00\x00\x00a"
    b"q\x04X\x04\x00\x00\x00kindq\x05X\x08\x00\x00\x00discreteq\x06X\x06\x00\x00\x00valuesq\x07X\x01\x00\x00\x00x"
    b"q\x08\x85q\tX\x08\x00\x00\x00capacityq\nK\x03ub."
)


def test_an_attribute_is_pickled_as_it_always_was():
    attribute = Attribute("a", "discrete", ("x",), 3)
    assert pickle.loads(OLD_PICKLE) == attribute == copy.deepcopy(attribute)
    assert pickle.dumps(attribute, 2) == OLD_PICKLE
    assert vars(attribute) == {"name": "a", "kind": "discrete", "values": ("x",), "capacity": 3}


def test_copies_are_ordinary_attributes():
    copies = attributes_like(SIZE, ["a", "b"])
    assert copies == [dataclasses.replace(SIZE, name=name) for name in "ab"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        copies[0].name = "c"


def wide_file(folder, rows, last="w49"):
    names = [f"'w{at}'" if at % 2 else f"w{at}" for at in range(49)] + [last]
    header = "".join(f"@attribute {name} {{0, 1}}\n" for name in names)
    (folder / "wide.arff").write_text(f"@relation r\n{header}@data\n{rows}")
    return folder / "wide.arff"


def test_a_run_of_declarations_keeps_its_names(tmp_path):
    data = c45py.read_multilabel(wide_file(tmp_path, "{3 1, 49 1}\n{4 1}\n"), labels=1)
    assert list(data.attributes) == [Attribute(f"w{at}", "discrete", ("0", "1")) for at in range(49)]
    assert data.labels.tolist() == [[1], [0]]


@pytest.mark.parametrize(
    ("rows", "last", "said"),
    [("{3 1}\n{4 7}\n", "w49", r"wide.arff:54: .*'w4'"), ("{3 1}\n", "w7", r"wide.arff:51: .*twice")],
)
def test_faults_keep_their_line_numbers(tmp_path, rows, last, said):
    with pytest.raises(c45py.InputError, match=said):
        c45py.read_multilabel(wide_file(tmp_path, rows, last), labels=1)
