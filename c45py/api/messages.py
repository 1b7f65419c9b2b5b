"""The file readers speak to the commands' users. This rewords what they say for Python's."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from c45py.errors import C45Error
from c45py.notices import Notice, Notify, warn


@contextlib.contextmanager
def reading_files() -> Iterator[Notify]:
    """Gives the readers' `Notify`. Their notes, such as the types inferred, are no cause for a warning."""

    def notify(notice: Notice) -> None:
        warn(notice._replace(text=_reworded(str(notice.text))))

    try:
        yield notify
    except C45Error as error:
        error.cause, error.remedy = _reworded(error.cause), _reworded(error.remedy)
        raise


def _reworded(message: str) -> str:
    return re.sub(r"(?<!\S)--(target|ignore|discrete)\b", r"\1=", message).replace(
        "--predict", "Model.predict"
    )
