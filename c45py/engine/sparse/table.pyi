from c45py.data.sparse import SparseValues
from c45py.data.table import Integers
from c45py.engine.prepared import PreparedTable

class SparseTable(PreparedTable):
    def __init__(self, values: SparseValues, arity: Integers) -> None: ...
