from c45py.small.bins import BinnedTable

class Problem:
    table: BinnedTable
    n_classes: int
    def __init__(
        self,
        table: BinnedTable,
        least_weight: float,
        confidence: float,
        entropy_price: float,
        test_price: float,
        sliver: float,
    ) -> None: ...
