"""Fetches Mulan's benchmark sets. Apart from a cluster that the user names, the only use of the network."""

from __future__ import annotations

import hashlib
import http.client
import os
import urllib.error
import urllib.request

from c45py.atomic import write_atomically
from c45py.errors import C45Error, OutputError
from c45py.multilabel.files.mulan_sets import SETS, RemoteFile
from c45py.notices import Notify, status
from c45py.phrases import parameter

_TIMEOUT_SECONDS = 30


def download_set(name: str, repository: str, folder: str, notify: Notify) -> None:
    """Put the set's files in `folder`, all checked before any is written. No file is ever replaced."""
    fetched = {}
    for file in SETS[name]:
        path = os.path.join(folder, file.name)
        if _is_present(file, path):
            notify(status(f"{path} is already here"))
        else:
            fetched[path] = _fetch(file, f"{repository.rstrip('/')}/{name}/{file.name}")
    for path, content in fetched.items():
        write_atomically(path, content)
        notify(status(f"saved {path} ({len(content):,} bytes, SHA-256 checked)"))


def _is_present(file: RemoteFile, path: str) -> bool:
    if not os.path.lexists(path):
        return False
    try:
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                if _matches(file, stream.read(file.size + 1)):
                    return True
    except OSError as error:
        raise OutputError(f"exists, and cannot be read: {error.strerror}", "Move it away.", path) from None
    raise OutputError("exists, and is not Mulan's file", "Move it away, or download in another folder.", path)


def _fetch(file: RemoteFile, url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(file.size + 1)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise C45Error(
            f"{url} cannot be fetched: {_reason(error)}",
            "Check the connection and any proxy, or name another copy with " + parameter("mirror") + ".",
        ) from None
    if not _matches(file, content):
        raise C45Error(
            f"{url} does not have the SHA-256 of Mulan's file, so nothing of this set was saved",
            "Try again, or name another copy with " + parameter("mirror") + ".",
        )
    return content


def _reason(error: Exception) -> str:
    """In our words or the system's: a server's own could hold anything."""
    if isinstance(error, urllib.error.HTTPError):
        error.close()
        return f"the server answered {error.code} {http.client.responses.get(error.code, '')}".rstrip()
    if isinstance(error, urllib.error.URLError):
        return str(error.reason)
    return (
        str(error) if isinstance(error, OSError) else f"a faulty address or answer ({type(error).__name__})"
    )


def _matches(file: RemoteFile, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256
