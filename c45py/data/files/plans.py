"""Plans the reading of a file's columns: for training, or to fit a schema that exists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from c45py.data.files.meanings import folded
from c45py.data.files.sheet import CLASS, NOWHERE, Column, Reading
from c45py.data.schema import Attribute, Schema
from c45py.errors import InputError, OptionError
from c45py.wording import quoted, quoted_list, suggestion


def class_column(schema: Schema) -> Attribute:
    return Attribute(schema.target, "discrete", schema.classes)


def plan_training(
    declared: Sequence[Attribute], target: int | None, ignore: set[int], discrete: set[int], typed: bool
) -> list[Column]:
    """Unless the file is `typed`, a continuous attribute among `declared` is only a first guess."""
    columns = []
    for field, attribute in enumerate(declared):
        place = field if target is None or field < target else CLASS if field == target else field - 1
        column = Column(attribute, place)
        if field in ignore:
            column.attribute = Attribute(attribute.name, "ignored")
        elif attribute.capacity:
            column.reading = Reading.COLLECTED
        elif attribute.kind != "discrete" and (field in discrete or field == target):
            column = Column(Attribute(attribute.name, "discrete"), place, Reading.SORTED)
        elif attribute.kind == "continuous" and not typed:
            column.reading = Reading.INFERRED
        columns.append(column)
    return columns


def plan_in_order(schema: Schema) -> list[Column]:
    columns = [_fitted(attribute, place) for place, attribute in enumerate(schema.attributes)]
    return [*columns, Column(class_column(schema), CLASS)]


def plan_by_name(names: Sequence[str], schema: Schema, path: str) -> list[Column]:
    """Columns that the schema lacks are passed over. The class, and ignored attributes, may be absent."""
    columns = [Column(Attribute(name, "ignored"), NOWHERE) for name in names]
    finder = NameFinder(names, [*(attribute.name for attribute in schema.attributes), schema.target])
    missing = []
    for wanted in plan_in_order(schema):
        field = finder.find(wanted.attribute.name)
        if field is not None and columns[field].place == NOWHERE:
            columns[field] = wanted
        elif wanted.place != CLASS and wanted.attribute.kind != "ignored":
            missing.append(wanted.attribute.name)
    if missing:
        spare = [column.attribute.name for column in columns if column.place == NOWHERE]
        raise InputError(
            f"has no column {quoted_list(missing)}{suggestion(missing[0], spare)}",
            f"Name its columns as in training, with ? for unknown values. It has {quoted_list(names)}.",
            path,
        )
    return columns


def _fitted(attribute: Attribute, place: int) -> Column:
    """A ``discrete n`` that collected nothing is 0 everywhere, whatever later files hold."""
    empty = attribute.capacity and not attribute.values
    return Column(replace(attribute, kind="ignored") if empty else attribute, place)


class NameFinder:
    """Finds a column by its name or, if that leaves no doubt, by the name in other case and spacing."""

    def __init__(self, names: Sequence[str], taken: Sequence[str] = ()) -> None:
        self._exact = {name: field for field, name in enumerate(names)}
        self._folded: dict[str, list[int]] = {}
        for name in self._exact.keys() - set(taken):
            self._folded.setdefault(folded(name), []).append(self._exact[name])

    def find(self, name: str) -> int | None:
        if name in self._exact:
            return self._exact[name]
        fields = self._folded.get(folded(name), [])
        return fields[0] if len(fields) == 1 else None


def chosen_fields(chosen: Sequence[str], names: Sequence[str], option: str, path: str) -> set[int]:
    """The columns that an option names."""
    if not chosen:
        return set()
    finder, fields = NameFinder(names), set()
    for name in [chosen] if isinstance(chosen, str) else chosen:
        if not isinstance(name, str):
            raise OptionError(
                f"{option} takes names of columns, not {name!r}", f"They are {quoted_list(names)}."
            )
        if (field := finder.find(name)) is None:
            cause = f"{option} names {quoted(name)}, which is not a column{suggestion(name, names)}"
            remedy = f"The columns are {quoted_list(names, 20)}."
            if option != "--target" and any(whole.startswith(f"{name},") for whole in names):
                remedy += " On the command line, put a name that holds a comma in double quotes: '\"a, b\"'."
            raise OptionError(cause, remedy, path)
        fields.add(field)
    return fields
