"""What the commands do as processes: output, notes, errors, signals and exit status.

Imports nothing heavy, so that Ctrl-C during start-up is handled too.
"""

from __future__ import annotations

import contextlib
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Callable

from c45py.errors import C45Error, OptionError, OutputError
from c45py.wording import printable

BAD_INPUT, BAD_OPTION, CANNOT_WRITE, OUT_OF_MEMORY = 1, 2, 3, 4
EXIT_STATUS_HELP = """
0    success
1    a file is missing or cannot be read as it is
2    an option is wrong
3    a file or the report cannot be written
4    memory ran out
"""
_SIGPIPE = getattr(signal, "SIGPIPE", 13)


def run_command(name: str, job: Callable[[list[str]], None]) -> None:
    """Call `job` with the arguments, and end the process with the status that it earns."""
    # Nothing here multiplies matrices, and numpy's BLAS threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing numpy makes many objects and no garbage. Collecting it took a tenth of a short run.
    gc.set_threshold(200_000)
    # Like the report. Windows would write a redirected stderr in a code page that lacks most letters.
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            # Every command needs it. At the end of a long chain of imports it loads more slowly,
            # because Python then maps and frees a block of its stack hundreds of times.
            import numpy  # noqa: F401

            job(sys.argv[1:])
        finally:
            gc.freeze()
            flush_output()
    except KeyboardInterrupt:
        _end_by_signal(signal.SIGINT)
    except BrokenPipeError:
        _end_by_signal(_SIGPIPE)
    except C45Error as error:
        statuses = {OptionError: BAD_OPTION, OutputError: CANNOT_WRITE, MemoryError: OUT_OF_MEMORY}
        _fail(name, error, next((statuses[kind] for kind in statuses if isinstance(error, kind)), BAD_INPUT))
    except MemoryError as error:
        cause = "out of memory" + (f": {error}" if str(error) else "")
        _fail(name, C45Error(cause, "Use fewer cases, attributes or --jobs, or more memory."), OUT_OF_MEMORY)


def write_output(text: str | bytes) -> None:
    """Write to stdout as UTF-8 with plain line ends, whatever the platform and locale."""
    content = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
    _guard_output(lambda: sys.stdout.buffer.write(content))


def write_csv(text: str) -> None:
    """A file or a pipe gets users' names as they are. A terminal would obey their control characters."""
    write_output("\n".join(map(printable, text.split("\n"))) if output_is_terminal() else text)


def output_is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def flush_output() -> None:
    _guard_output(lambda: sys.stdout.flush())


def say(name: str, message: str) -> None:
    """Write a line to stderr, after the command's name and after all the output so far."""
    flush_output()
    _say(f"{name}: {message}")


def _guard_output(action: Callable[[], object]) -> None:
    if sys.stdout is None:
        raise BrokenPipeError
    try:
        action()
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # Windows's word for a closed pipe.
            raise BrokenPipeError from None
        # Python flushes again as it exits; that must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OutputError(
            f"the report cannot be written: {error.strerror}", "Free some space, or send it elsewhere."
        ) from None


def _say(text: str) -> None:
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def _fail(name: str, error: C45Error, status: int) -> None:
    _say(f"{name}: error: {error}")
    sys.exit(status)


def _end_by_signal(number: int) -> None:
    """End as a C program would, so that a shell loop around the command stops too."""
    if os.name == "posix":
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
    os._exit(128 + number)
