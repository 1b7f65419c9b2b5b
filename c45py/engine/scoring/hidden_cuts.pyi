from typing import Any

import numpy as np

class Finding:
    CLOSE_VALUES: int
    RARE_VALUES: int

_Findings = np.ndarray[tuple[int, ...], np.dtype[np.uint8]]

def survey_dense(values: Any, wanted: Any, n_classes: int, min_cases: int) -> _Findings: ...
def survey_sparse(values: Any, wanted: Any, n_classes: int, min_cases: int) -> _Findings: ...
