from c45py.small.bins import BinnedTable

class Objective:
    table: BinnedTable
    n_classes: int
    case_weight: float
    def __init__(
        self,
        table: BinnedTable,
        least_weight: float,
        confidence: float,
        case_weight: float,
        lightest: float,
    ) -> None: ...
