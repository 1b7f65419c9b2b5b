from collections.abc import Callable, Sequence

from c45py.data.table import Integers
from c45py.engine.layout import Arrays

def lay_out(
    arrays: Arrays,
    arity: Integers,
    classes: Sequence[str],
    names_of: Callable[[int], Sequence[str]],
    threshold_wording_of: Callable[[int], Callable[[float], str]],
    bounds_text: Callable[[int, float, float], str],
    write: Callable[[bytes], object],
    root: int,
) -> None: ...
