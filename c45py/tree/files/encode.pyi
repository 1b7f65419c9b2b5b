from c45py.data.table import Integers
from c45py.engine.layout import Arrays

def encode_nodes(arrays: Arrays, arity: Integers) -> bytes: ...
