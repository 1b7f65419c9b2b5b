"""An ensemble of classifier chains. One chain alone, and binary relevance, are its special cases."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.sparse import Values
from c45py.errors import InputError, OptionError
from c45py.learn.options import Options
from c45py.multilabel.chain import Chain, ChainLearner, Link
from c45py.multilabel.column_warnings import warn_of_columns
from c45py.multilabel.data import THRESHOLD, Confidences, MultiLabelData
from c45py.multilabel.draws import METHODS, count_chains, draw_plan
from c45py.multilabel.limits import MOST_CHAINS, check_size
from c45py.multilabel.tasks import Progress
from c45py.notices import Notify, warn
from c45py.ranges import SEED, Range
from c45py.threads import run_pieces, thread_count
from c45py.tree.importances import tested_attributes

CHAINS = Range(True, 1, MOST_CHAINS)
THRESHOLDS = Range(False, 0, 1)
_CASES_PER_PIECE = 2048


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Fitted chains, and the settings that grew them. Immutable, and it pickles."""

    attributes: tuple[Attribute, ...]
    label_names: tuple[str, ...]
    chains: tuple[Chain, ...]
    method: str
    options: Options
    seed: int
    threshold: float = THRESHOLD
    """A label is predicted when its confidence is at least this. Older pickles read the default."""

    def tested_attributes(self) -> set[int]:
        """The positions of the attributes that some tree tests. The labels that follow them do not count."""
        trees = (tree for chain in self.chains for tree in chain.trees)
        tested = {column for tree in trees for column in tested_attributes(tree)}
        return {column for column in tested if column < len(self.attributes)}

    def confidences(self, values: Values, jobs: int | None = None) -> Confidences:
        """The mean over the chains: a row for each case, and a column for each label in the file's order."""
        if values.ndim != 2 or values.shape[1] != len(self.attributes):
            raise InputError(
                f"the cases have the shape {values.shape}",
                f"Give a row for each case, with {len(self.attributes)} values.",
            )
        total = np.zeros((len(values), len(self.label_names)))

        def add_chains(piece: int, _: int) -> None:
            part = slice(piece * _CASES_PER_PIECE, (piece + 1) * _CASES_PER_PIECE)
            for chain in self.chains:
                total[part] += chain.confidences(values[part])

        run_pieces(add_chains, -(-len(total) // _CASES_PER_PIECE), thread_count(jobs))
        total /= len(self.chains)
        return total


def check_method(method: object, chains: object, seed: object) -> tuple[str, int, int]:
    """The method, its number of chains and the seed as plain values, or an `OptionError`."""
    if not isinstance(method, str) or method not in METHODS:
        raise OptionError(f"method is {method!r}", f"Give one of {', '.join(METHODS)}.")
    count = count_chains(method, int(CHAINS.check("chains", chains)))
    return method, count, int(SEED.check("seed", seed))


def fit_ensemble(
    data: MultiLabelData,
    options: Options,
    *,
    method: str = "ecc",
    chains: int = 10,
    seed: int = 0,
    threshold: float = THRESHOLD,
    jobs: int | None = None,
    progress: Progress | None = None,
    notify: Notify = warn,
) -> Ensemble:
    """Train on all of `data`. Only ``ecc`` uses `chains` and `seed`, and `jobs` changes no result."""
    method, chains, seed = check_method(method, chains, seed)
    threshold, labels = THRESHOLDS.check("threshold", threshold), len(data.label_names)
    check_size(len(data), len(data.attributes), labels, chains)
    warn_of_columns(data, [method], options, notify)
    learner = ChainLearner(data)
    plans = [draw_plan(method, len(data), labels, seed, chain) for chain in range(chains)]
    links: dict[tuple[int, int], Link] = {}

    def grow(piece: int, _: int) -> None:
        chain, position = divmod(piece, labels)
        links[chain, position] = learner.fit_link(plans[chain], position, options)
        if progress:
            progress("Growing trees", len(links) / (chains * labels))

    run_pieces(grow, chains * labels, thread_count(jobs))
    fitted = tuple(
        Chain.of(plan.order, [links[chain, position] for position in range(labels)])
        for chain, plan in enumerate(plans)
    )
    return Ensemble(tuple(data.attributes), tuple(data.label_names), fitted, method, options, seed, threshold)
