from typing import Any

from c45py.data.table import Integers
from c45py.engine.layout import Arrays
from c45py.engine.sample import Sample
from c45py.engine.settings import Listener, Tuning

def grow_ordered(
    sample: Sample, order: Integers, options: Any, tuning: Tuning, listener: Listener
) -> tuple[Arrays, bool]: ...
def grow_unweighted(
    sample: Sample, options: Any, tuning: Tuning, listener: Listener, threads: int
) -> Arrays: ...
