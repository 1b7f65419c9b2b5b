from c45py.data.table import Floats, Integers
from c45py.engine.dataset import Dataset

class Sample:
    countable: bool
    weight: float
    def __init__(
        self,
        data: Dataset,
        classes: Integers,
        n_classes: int,
        rows: Integers,
        attributes: Integers,
        weights: Floats | None = None,
    ) -> None: ...
