"""The training cases that a request names, with their costs and their groups."""

from __future__ import annotations

from c45py.cli.kit.class_numbers import with_requested_costs
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_training
from c45py.data.table import Table


def requested_training_cases(request: Request) -> Table:
    # The warning of a leak looks at the ignored columns.
    may_leak = request.has("cv") and not request.has("group")
    options = read_options(request)._replace(keep=request.joined("keep"), identify_ignored=may_leak)
    cases = read_training(requested_source(request), request.notify, options)
    if request.has("group"):
        from c45py.learn.groups import grouped_by

        cases = grouped_by(cases, request.get("group"), request.notify)
    return with_requested_costs(request, cases)
