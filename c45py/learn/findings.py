"""What a run knows of a model besides the model itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from c45py.data.table import Table

if TYPE_CHECKING:
    from c45py.learn.cross_validation import CrossValidation


class Findings(NamedTuple):
    """A run's cases and figures. A run with a saved model has no training cases."""

    training: Table | None = None
    test: Table | None = None
    cross_validation: CrossValidation | None = None

    @property
    def cases(self) -> Table | None:
        """The cases to judge the model by: the test cases, or else the training cases."""
        return self.training if self.test is None else self.test

    @property
    def subject(self) -> str:
        """What a report calls `cases`."""
        return "training data" if self.test is None else "test data"


NO_FINDINGS = Findings()
