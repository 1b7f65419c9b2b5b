from c45py.data.table import Floats, Integers

class PreparedTable:
    def __init__(self, values: Floats, arity: Integers, reuse: bool = False) -> None: ...
