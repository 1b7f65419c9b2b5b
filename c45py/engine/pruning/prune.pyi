from c45py.data.table import Integers
from c45py.engine.layout import Arrays
from c45py.engine.sample import Sample
from c45py.engine.settings import Listener, Tuning

def prune(
    sample: Sample,
    arrays: Arrays,
    order: Integers | None,
    confidence: float,
    tuning: Tuning,
    listener: Listener,
) -> tuple[Arrays, bool]: ...
