import re

from support.commands import PROJECT

LAYERS = [
    *("", "data", "engine", "tree", "small", "learn", "report", "export"),
    *("rules", "consult", "multilabel", "api", "sklearn", "cli"),
]


def rank(name):
    return LAYERS.index(name) if name in LAYERS else 0


def test_each_layer_imports_only_those_before_it():
    package = PROJECT / "c45py"
    entry_points = {package / "__init__.py", package / "__main__.py"}
    sources = {
        path for pattern in ("*.py", "*.pyx", "*.pxd") for path in package.rglob(pattern)
    } - entry_points
    imports = [
        (path.relative_to(package), imported)
        for path in sources
        for imported in re.findall(
            r"^\s*(?:from|import) c45py\.(\w+)", path.read_text(encoding="utf-8"), re.M
        )
    ]
    assert len(imports) > 100
    assert [(path, name) for path, name in imports if rank(name) > rank(path.parts[0].split(".")[0])] == []
