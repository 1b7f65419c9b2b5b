"""Schema files: the names for a tree file or a rules file that no names file describes.

Each holds the digest of the file that it was saved with, so it is never used with another.
The code for a schema's JSON is imported late, since a run on C4.5 files writes no schema file.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from c45py.atomic import write_together
from c45py.data.files.json_file import decode_document, encode_document, read_bytes
from c45py.data.files.source import sibling
from c45py.data.schema import Schema
from c45py.errors import InputError, OutputError
from c45py.replacing import check_replaceable

SCHEMA_SUFFIX = ".schema.json"
SCHEMA_FORMAT = "c45py schema"


class SchemaFile(NamedTuple):
    """Rules have their own, since they outlive a tree that is grown again from another table."""

    stem: str
    kind: Literal["tree", "rules"]

    @property
    def path(self) -> str:
        return self.stem + ("" if self.kind == "tree" else ".rules") + SCHEMA_SUFFIX

    @property
    def model_path(self) -> str:
        return sibling(self.stem, f".{self.kind}")

    def schema(self, remedy: str) -> Schema:
        """The schema that was saved with the model file as it is now."""
        return self._schema_for(read_bytes(self.model_path, remedy), remedy)

    def remarks_on(self, model: bytes) -> dict[str, Any]:
        """The file's fields, if it was last saved with a model file of this content."""
        with contextlib.suppress(InputError):
            document = self._document("")
            if document.get(f"{self.kind}_sha256") == _digest(model):
                return document
        return {}

    def mentions_costs(self) -> bool:
        """Whether the file holds costs, even if it is damaged or was saved with another model."""
        with contextlib.suppress(InputError):
            return re.search(rb'"costs"\s*:', read_bytes(self.path, "")) is not None
        return False

    def check_replaceable(self, with_schema: bool) -> None:
        """Refuse if saving the model would replace a file that must stay."""
        suffixes = (".unpruned", ".tree") if self.kind == "tree" else (".rules",)
        for suffix in suffixes:
            check_replaceable(self.stem + suffix, f".{self.kind}", OutputError)
        if with_schema:
            check_replaceable(self.path, "schema", OutputError)

    def write_with(
        self, files: Sequence[tuple[str, bytes]], schema: Schema | None, remarks: dict[str, Any] | None = None
    ) -> None:
        """The model file is the last of `files`. No `schema` means that the names file serves.

        `remarks` are further fields about the model, which it can do without.
        """
        self.check_replaceable(with_schema=schema is not None)
        if schema is None:
            write_together(files)
            self._discard()
            return
        from c45py.data.files.schema_json import schema_version

        # Files are replaced one at a time. Until the model is in place the schema file serves both the
        # old model and the new, so one loads even after a power cut between two of these steps.
        fields = self._entry(schema, files[-1][1]) | (remarks or {})
        for_both = for_new = encode_document(SCHEMA_FORMAT, schema_version(schema), fields)
        with contextlib.suppress(InputError):
            old_model = read_bytes(self.model_path, "")
            old_schema = self._schema_for(old_model, "")
            earlier = self._entry(old_schema, old_model)
            version = max(schema_version(schema), schema_version(old_schema))
            for_both = encode_document(SCHEMA_FORMAT, version, {**fields, "earlier": earlier})
        write_together([(self.path, for_both), *files, (self.path, for_new)])

    def _schema_for(self, model: bytes, remedy: str) -> Schema:
        from c45py.data.files.half_characters import check_whole_characters
        from c45py.data.files.schema_json import schema_from_json

        document, digest = self._document(remedy), _digest(model)
        for entry in (document, document.get("earlier")):
            if isinstance(entry, dict) and entry.get(f"{self.kind}_sha256") == digest:
                schema = schema_from_json(entry.get("schema"), self.path)
                check_whole_characters(schema, self.path)
                return schema
        other = "another tree" if self.kind == "tree" else "other rules"
        raise InputError(f"was saved with {other}, or {self.model_path} is damaged", remedy, self.path)

    def _discard(self) -> None:
        """Someone else's file of the same name stays."""
        with contextlib.suppress(InputError, OSError):
            self._document("")
            os.remove(self.path)

    def _entry(self, schema: Schema, model: bytes) -> dict[str, Any]:
        from c45py.data.files.schema_json import schema_to_json

        return {f"{self.kind}_sha256": _digest(model), "schema": schema_to_json(schema)}

    def _document(self, remedy: str) -> dict[str, Any]:
        content = read_bytes(self.path, remedy)
        from c45py.data.files.schema_json import LATEST_VERSION

        return decode_document(content, SCHEMA_FORMAT, LATEST_VERSION, self.path)


def _digest(content: bytes) -> str:
    import hashlib  # Slow to import, and a run on C4.5 files never needs it.

    return hashlib.sha256(content).hexdigest()
