"""Fetches Mulan's benchmarks: those of ``--download``, and a missing one if the user agrees."""

from __future__ import annotations

import os
import sys

from c45py.cli.kit.request import Request
from c45py.multilabel.files.mulan_sets import REPOSITORY, SETS
from c45py.multilabel.files.stems import missing_benchmark
from c45py.wording import printable


def fetch_benchmarks(request: Request) -> Request:
    """Fetch what is wanted, and give the request with each ``-f`` naming the files as they were saved."""
    for name in dict.fromkeys(request.joined("download")):
        _download(request, name, "")
    if not _can_ask():
        return request
    stems = {stem: _offer(request, stem) for stem in dict.fromkeys(request.every("file"))}
    given = [(name, stems[value] if name == "file" else value) for name, value in request.given]
    return request._replace(given=given)


def _can_ask() -> bool:
    """Whether a person can see a question and answer it. Otherwise the network is never used unasked."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _offer(request: Request, stem: str) -> str:
    """Offer to fetch the benchmark that `stem` names, if it is missing. Gives the stem to read."""
    benchmark = missing_benchmark(stem)
    if benchmark is None:
        return stem
    folder, name = benchmark
    if not os.path.isdir(folder or os.curdir):
        return stem
    kilobytes = sum(file.size for file in SETS[name]) / 1000
    question = (
        f"ecc45: {name} is not here. It is one of Mulan's benchmarks, kept at {_repository(request)}\n"
        f"Fetch it ({kilobytes:,.0f} kB) into {printable(folder) or 'this folder'}? [Y/n] "
    )
    if not _agrees(question):
        return stem
    _download(request, name, folder)
    return os.path.join(folder, name)


def _agrees(question: str) -> bool:
    """Ask, and say whether the reply is yes. Enter alone is, and the end of the input is not."""
    print(question, end="", file=sys.stderr, flush=True)
    reply = sys.stdin.buffer.readline()
    if not reply:
        print(file=sys.stderr)
        return False
    return reply.strip().lower() in (b"", b"y", b"yes")


def _download(request: Request, name: str, folder: str) -> None:
    from c45py.multilabel.files.download import download_set  # Its network modules are slow to import.

    download_set(name, _repository(request), folder, request.notify)


def _repository(request: Request) -> str:
    return str(request.get("mirror", REPOSITORY))
