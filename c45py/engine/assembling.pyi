from c45py.data.table import Integers
from c45py.engine.layout import Arrays

def assembled(arrays: Arrays, arity: Integers, confidence: float | None) -> Arrays: ...
