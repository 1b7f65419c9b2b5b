from c45py.data.sparse import Values
from c45py.data.table import Floats, Integers

class BinnedTable:
    def __init__(
        self,
        values: Values,
        rows: Integers,
        attributes: list[int],
        edges: list[Floats | None],
        arity: Integers,
        n_classes: int,
    ) -> None: ...
    @property
    def n_columns(self) -> int: ...
    @property
    def n_slots(self) -> int: ...
    def attribute_of(self, column: int) -> int: ...
    def is_discrete(self, column: int) -> bool: ...
    def fill(self, start: int, end: int) -> None: ...
