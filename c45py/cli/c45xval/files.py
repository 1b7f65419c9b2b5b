"""The files that ``c45xval`` reads, writes and removes."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from c45py.atomic import taking_turns, write_together
from c45py.data.files.load import read_test, read_training
from c45py.data.files.source import Source, find_test
from c45py.data.read_options import ReadOptions
from c45py.data.table import Table
from c45py.errors import InputError, OutputError
from c45py.learn.xval import joined_cases
from c45py.notices import Notify, note
from c45py.replacing import check_replaceable
from c45py.wording import count_of


def read_pool(source: Source, notify: Notify, options: ReadOptions) -> Table:
    """The training cases, then those of the test file if there is one."""
    cases = read_training(source, notify, options)
    try:
        path = find_test(source)
    except InputError:
        return cases
    if not os.path.getsize(path):
        return cases
    if source.format == "c45":
        # They will be learned from, so they must be as sound, and may add values to `discrete n`.
        return joined_cases(cases, read_training(source._replace(path=path), notify, options))
    test_cases = read_test(source, cases.schema, notify, options)
    notify(note(f"{path} adds {count_of(len(test_cases), 'case')} to those of {source.path}."))
    return joined_cases(cases, test_cases)


def check_reports_replaceable(stem: str, folds: int, suffix: str) -> None:
    """Refuse before the work if `save_reports` would replace a file that must stay."""
    for key in ("tres", "rres", *(f"{model}o{fold}" for model in "tr" for fold in range(folds))):
        check_replaceable(f"{stem}.{key}{suffix}", "report", OutputError)


def save_reports(reports: Mapping[str, bytes], suffix: str, stem: str) -> None:
    """Write each as ``stem.KEY`` with the suffix, then remove the further folds of an earlier run."""
    files = {f"{stem}.{key}{suffix}": content for key, content in reports.items()}
    folder, name = os.path.split(stem)
    fold_report = re.compile(rf"{re.escape(name)}\.([tr]o(?:0|[1-9][0-9]*)){re.escape(suffix)}")
    with taking_turns(f"{stem}.tres{suffix}"):
        write_together(list(files.items()))
        try:
            for found in filter(None, map(fold_report.fullmatch, os.listdir(folder or "."))):
                if found[1] not in reports and os.path.isfile(path := os.path.join(folder, found[0])):
                    os.remove(path)
        except OSError as error:
            cause = f"an earlier run's reports cannot be removed: {error.strerror}"
            raise OutputError(cause, "This run's files were all written.", error.filename) from None
