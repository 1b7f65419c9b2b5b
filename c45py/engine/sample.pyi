from c45py.data.table import Floats, Integers
from c45py.engine.prepared import PreparedTable

class Sample:
    unweighted: bool
    weight: float
    def __init__(
        self,
        table: PreparedTable,
        classes: Integers,
        n_classes: int,
        rows: Integers,
        attributes: Integers,
        weights: Floats | None = None,
    ) -> None: ...
