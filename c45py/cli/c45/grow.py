"""The classic job: read, grow, prune, save and evaluate."""

from __future__ import annotations

from collections.abc import Callable

from c45py.cli.c45.options import tree_options
from c45py.cli.kit.class_numbers import requested_class_weight
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.judging import requested_test_cases
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.cli.kit.training import requested_training_cases
from c45py.data.files.load import Source
from c45py.data.limits import check_classic_width
from c45py.data.table import Table
from c45py.engine.layout import LEAF
from c45py.learn.findings import Findings
from c45py.learn.learner import TreeLearner, tree_learner
from c45py.learn.observer import Fit, Trial
from c45py.learn.options import SLIP_NOTE
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.report.classic import ClassicReport
from c45py.report.title import heading_text
from c45py.threads import thread_count
from c45py.tree.files.saved import save_trees
from c45py.tree.tree import Tree

Write = Callable[[str | bytes], None]
Progress = Callable[[str, float], None]
_MOST_READABLE_LEAVES = 200


def grow(request: Request, saver: Saver) -> tuple[Tree, Findings]:
    source, reading = requested_source(request), read_options(request)
    saver.check(source, "tree")
    cases = requested_training_cases(request)
    if not request.has("no-save"):
        remedy = "Add --no-save, and keep the tree with --export FILE.json."
        check_classic_width(len(cases.schema.attributes), source.path, remedy)
    test_cases = requested_test_cases(request, source, cases.schema)

    def save(fit: Fit) -> bool:
        request.bar.hide()
        unpruned = [trial.unpruned for trial in fit.trials]
        return saver.save(source, ".tree", lambda stem: save_trees(source, stem, unpruned, fit.tree, reading))

    fit = grow_and_report(
        request,
        source,
        cases,
        test_cases,
        write=request.bar.write,
        notify=request.notify,
        save=save,
        progress=request.bar.show,
        jobs=thread_count(request.get("jobs")),
    )
    if source.format != "c45" and not tree_options(request).is_small:
        _note_if_large(fit.tree, request.notify)
    return fit.tree, Findings(cases, test_cases)


def _note_if_large(tree: Tree, notify: Notify) -> None:
    leaves = int((tree.nodes["kind"] == LEAF).sum())
    if leaves > _MOST_READABLE_LEAVES:
        remedy = "For one that is small enough to read, add " + parameter("max_leaves", "auto") + "."
        notify(note(f"the tree has {leaves:,} leaves. " + remedy))


def grow_and_report(
    request: Request,
    source: Source,
    cases: Table,
    test_cases: Table | None,
    *,
    write: Write,
    notify: Notify,
    save: Callable[[Fit], bool],
    progress: Progress,
    jobs: int,
) -> Fit:
    """The classic report, from its heading to its tables of errors. Several threads may call it at once.

    `save` says whether it saved the trees.
    """
    learner = tree_learner(cases, tree_options(request), requested_class_weight(request), notify)
    write(heading_text("tree", request.echoes(source.stem, learner.options), cases, source.path))
    report = (_BriefReport if request.has("brief") else _FullReport)(request, learner, write, progress)
    fit = learner.grow(jobs=jobs, observer=report)
    if fit.slipped:
        notify(SLIP_NOTE)
    if len(fit.tree) == 1:
        from c45py.learn.one_leaf import note_one_leaf

        note_one_leaf(cases, fit.tree.classify(cases.values[:1]).tolist(), "the tree is one leaf", notify)
    report.show_final_tree(fit)
    if save(fit):
        report.show_saved(fit)
    report.show_evaluation(fit, test_cases, jobs)
    return fit


class _FullReport(ClassicReport):
    def __init__(self, request: Request, learner: TreeLearner, write: Write, progress: Progress) -> None:
        level = request.get("verbose", 0)
        super().__init__(learner.table, learner.options, level, write, annotate=request.has("annotate"))
        self._progress = progress

    def progress(self, activity: str, fraction: float) -> None:
        self._progress(activity, fraction)


class _BriefReport(_FullReport):
    """Shows a tree as it was grown only if pruning leaves it so, since it is then the result."""

    def grown(self, tree: Tree) -> None:
        pass

    def trial_ended(self, trial: Trial) -> None:
        if not trial.simplified:
            super().grown(trial.unpruned)
        super().trial_ended(trial)
