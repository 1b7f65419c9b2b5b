"""Standard input and output as an interview's console. A terminal gets line editing and completion."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

from c45py.cli.kit.process import flush_output, output_is_terminal, write_output
from c45py.consult.interview import Complete, Console
from c45py.data.limits import MAX_LINE_BYTES
from c45py.errors import InputError
from c45py.notices import Notify


def open_console(notify: Notify) -> Console:
    """Replies are UTF-8. One with other bytes in it names no value, so its question is asked again."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        if sys.stdin.isatty() and output_is_terminal() and (readline := _line_editor()):
            return Console(_Terminal(readline).ask, write_output, notify)
    return Console(_ask_plainly, write_output, notify)


def _ask_plainly(prompt: str, _: Complete | None) -> str:
    write_output(prompt)
    flush_output()
    try:
        line = sys.stdin.readline(MAX_LINE_BYTES + 1) if sys.stdin else ""
    except OSError as error:
        raise InputError(
            f"the replies cannot be read: {error.strerror}", "Type them, or pipe them in."
        ) from None
    if not line:
        raise EOFError
    if len(line) > MAX_LINE_BYTES:
        cause = f"a reply is longer than the limit of {MAX_LINE_BYTES:,} characters"
        raise InputError(cause, "Give one reply on each line.")
    return line.rstrip("\r\n")


def _line_editor() -> Any:
    """None where Python has none, as on Windows, whose console edits lines by itself."""
    try:
        import readline
    except ImportError:
        return None
    return readline


class _Terminal:
    def __init__(self, readline: Any) -> None:
        self._readline = readline
        self._complete: Complete | None = None
        self._matches: list[str] = []
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # `input` writes its prompt in this encoding.
        # Only a comma starts a new word, since values may hold spaces.
        readline.set_completer_delims(",")
        readline.set_completer(self._match)
        # On macOS the module may be built on libedit, which has its own syntax for binding keys.
        self._is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if self._is_libedit else "tab: complete")

    def ask(self, prompt: str, complete: Complete | None) -> str:
        self._complete = complete
        flush_output()
        return input(prompt)

    def _match(self, word: str, number: int) -> str | None:
        """The editor asks for the replacements of `word` one by one, until it gets None."""
        if number == 0:
            fixed = self._text_before(word)
            replies = self._complete(fixed + word) if self._complete else []
            self._matches = [reply.removeprefix(fixed) for reply in replies if reply.startswith(fixed)]
            if self._is_libedit:
                self._matches = _with_whole_prefix(self._matches)
        return self._matches[number] if number < len(self._matches) else None

    def _text_before(self, word: str) -> str:
        """The line up to `word`, which starts the line or follows a comma.

        Under libedit the editor's own position is too low after a letter such as é, so it only says where
        to start looking.
        """
        line: str = self._readline.get_line_buffer()
        position = f",{line}".find(f",{word}", self._readline.get_begidx())
        return line[: max(position, 0)]


def _with_whole_prefix(matches: list[str]) -> list[str]:
    """The matches, and their common start too if libedit would cut a letter in two to find it.

    It compares bytes, and é and è share their first. Given half a letter, it erases the word.
    """
    shared = os.path.commonprefix(matches)
    shared_bytes = os.path.commonprefix([match.encode() for match in matches])
    return [shared, *matches] if len(shared_bytes) > len(shared.encode()) else matches
