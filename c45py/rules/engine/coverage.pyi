from c45py.data.table import Floats
from c45py.rules.engine.case_index import CaseIndex
from c45py.rules.engine.layout import Flags, PackedRules
from c45py.rules.engine.logarithms import Logarithms

class Coverage:
    n_rules: int
    def __init__(
        self,
        index: CaseIndex,
        logarithms: Logarithms,
        rules: PackedRules,
        condition_bits: Floats,
        is_other: Flags,
    ) -> None: ...
    def find_cases(self, first: int, end: int) -> None: ...
    def invert(self) -> None: ...
