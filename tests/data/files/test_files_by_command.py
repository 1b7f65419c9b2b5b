"""What the readers promise, as the user of `c45` sees it."""

import pytest
from support.commands import run
from support.reading import DATA, NAMES, write


def tree_of(folder, name, *options):
    """Run c45, and return its report from the tree on, and the bytes of its tree file."""
    done = run("c45", "-f", name, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    report = done.stdout[done.stdout.index("Decision Tree:") :]
    tree_file = (folder / name).with_suffix(".tree")
    return report, tree_file.read_bytes()


def test_a_sample_saved_by_a_spreadsheet_gives_the_same_tree(samples):
    rows = (samples / "labor.data").read_text().replace(",", ";").replace(".", ",").replace("\n", ";;\r\n")
    write(samples / "saved.data", rows.upper().encode("utf-16"))
    write(
        samples / "saved.names", (samples / "labor.names").read_text().replace("\n", "\r").encode("utf-8-sig")
    )
    assert tree_of(samples, "saved.data") == tree_of(samples, "labor")


def test_written_names_give_the_tree_of_the_csv_file(tmp_path):
    rows = ['"St. Paul, MN",x,1.5,a|b', "a\\b,y,2,etc.", "?,z,0.1,a|b", "a\\b,z,,etc.", '"say ""x""",z,7,a|b']
    write(tmp_path / "t.csv", "town: name,id,w (kg),class\n" + "\n".join(rows * 3))
    expected = tree_of(tmp_path, "t.csv", "--ignore", "id")
    assert run("c45", "-f", "t.csv", "--ignore", "id", "--write-names", cwd=tmp_path).returncode == 0
    assert tree_of(tmp_path, "t.names") == expected and "St. Paul, MN" in expected[0]


@pytest.mark.parametrize(
    ("names", "data", "leaf"),
    [(NAMES, "?,?,?,no\n", "no (1.0)"), ("only.\nx: continuous.\n", "1,only\n2,only\n", "only (2.0)")],
)
def test_degenerate_data_gives_a_leaf(tmp_path, names, data, leaf):
    write(tmp_path / "t.names", names)
    write(tmp_path / "t.data", data)
    assert tree_of(tmp_path, "t")[0].split("\n")[1].strip() == leaf


def test_bad_rows_end_the_run_before_anything_is_written(tmp_path):
    write(tmp_path / "t.names", NAMES)
    write(tmp_path / "t.data", DATA + "suny,1,true,no\nsunny,no\n")
    done = run("c45", "-f", "t", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.glob("*.tree"))) == (1, [])
    assert "t.data:5: 'suny'" in done.stderr and "In all, 2 rows" in done.stderr


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"t.csv": "x,on,id\n" + "".join(f"{n % 3},{n % 2},c{n}\n" for n in range(20))}, "--ignore"),
        ({"t.names": "y.\nx: label.\ny: 0, 1.\n", "t.data": "a,1\n"}, "as CSV"),
        (
            {
                "t.names": "1. Title: The plants of the garden\n2. It has many of them.\n",
                "t.data": "a,1\n",
            },
            "is prose",
        ),
    ],
)
def test_ecc45_is_never_told_of_an_option_that_it_lacks(tmp_path, files, said):
    for name, content in files.items():
        write(tmp_path / name, content)
    told = run("ecc45", "-f", "t", "--labels", "on", "--method", "br", cwd=tmp_path).stderr
    assert said in told and "--target" not in told


def test_a_name_cut_at_its_comma_gets_the_way_to_quote_it(tmp_path):
    write(tmp_path / "t.csv", '"w, kg",x,class\n1,2,a\n3,4,b\n')
    assert "double quotes" in run("c45", "-f", "t.csv", "--ignore", "w, kg", cwd=tmp_path).stderr
    assert run("c45", "-f", "t.csv", "--ignore", '"w, kg"', cwd=tmp_path).returncode == 0
