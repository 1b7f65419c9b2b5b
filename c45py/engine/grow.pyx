"""Chooses how to grow a tree, and on how many threads."""

from c45py.threads import run_pieces

from c45py.engine.sparse.by_cells cimport SparseEvaluator
from c45py.engine.unweighted.by_ranks cimport RankedEvaluator
from c45py.engine.ordered.by_sorting cimport SortingEvaluator
from c45py.engine.grower cimport Grower, Subtree
from c45py.engine.support.memory cimport Arena
from c45py.engine.ordered.cases cimport OrderedCases
from c45py.engine.sample cimport Sample
from c45py.engine.sparse.cases cimport SparseCases
from c45py.engine.support.trace cimport Trace
from c45py.engine.unweighted.cases cimport CaseLists, UnweightedCases
from c45py.engine.support.workers cimport Workers

cdef enum:
    SUBTREES_PER_THREAD = 4
    MOST_THREADS = 64


def grow_ordered(Sample sample not None, order, options, tuning, listener):
    """Grow a tree on the rows in `order`, which is rearranged. Returns it, and whether m slipped to 1."""
    cdef Trace trace = Trace(listener, sample.n_classes)
    cdef OrderedCases cases = OrderedCases(sample, order, True)
    cdef Grower grower = Grower(cases, SortingEvaluator(sample, options, tuning, trace, cases))
    grow_from_root(grower, cases.count, options.seed)
    cases.save_order()
    slipped = grower.evaluator.scorer.criteria.min_cases < <float> options.min_cases_or_default
    return grower.store.arrays(sample.table.arity), slipped


def grow_unweighted(Sample sample not None, options, tuning, listener, int threads):
    """Grow a tree on an unweighted sample. The tree is the same for any number of threads."""
    cdef Workers workers = Workers(min(threads, MOST_THREADS), tuning.shared_work)
    cdef CaseLists lists = CaseLists(sample)
    cdef Grower leader
    if sample.table.values == NULL:
        return grow_sparse(lists, options, tuning, listener)
    lists.rank(workers)
    if listener.level or not workers.would_share(<double> sample.n_cases * sample.n_attributes):
        workers = Workers()
    growers, first = [], None
    for _ in range(workers.size):
        trace = Trace(listener, sample.n_classes)
        evaluator = RankedEvaluator(sample, options, tuning, trace, lists, first)
        first = first or evaluator
        growers.append(Grower(UnweightedCases(sample, lists, evaluator.scorer.criteria.vectors), evaluator))
    leader = growers[0]
    if workers.size == 1:
        grow_from_root(leader, sample.n_cases, options.seed)
    else:
        grow_top(growers, workers, options.seed)
        grow_deferred(growers)
    return leader.store.arrays(sample.table.arity)


cdef grow_sparse(CaseLists lists, options, tuning, listener):
    """On one thread, since each node is worked out from the one before."""
    cdef Sample sample = lists.sample
    cdef Trace trace = Trace(listener, sample.n_classes)
    cdef SparseEvaluator evaluator = SparseEvaluator(sample, options, tuning, trace, lists)
    cdef Grower grower = Grower(SparseCases(sample, lists, evaluator.scorer.criteria.vectors), evaluator)
    grow_from_root(grower, sample.n_cases, options.seed)
    return grower.store.arrays(sample.table.arity)


cdef grow_from_root(Grower grower, int count, unsigned long long seed):
    with nogil:
        grower.grow(Subtree(grower.store.add_nodes(1), 0, count, seed))
    grower.trace.flush()


cdef grow_top(list growers, Workers workers, unsigned long long seed):
    """Grow the few large nodes one at a time, with the threads sharing each one's attributes."""
    cdef Grower leader = growers[0]
    cdef UnweightedCases cases = <UnweightedCases> leader.cases
    cdef RankedEvaluator evaluator = <RankedEvaluator> leader.evaluator
    cdef Arena arena = leader.cases.arena
    cases.peers = <void**> arena.take(workers.size, sizeof(void*))
    evaluator.peers = <void**> arena.take(workers.size, sizeof(void*))
    for thread, grower in enumerate(growers):
        cases.peers[thread] = <void*> (<Grower> grower).cases
        evaluator.peers[thread] = <void*> (<Grower> grower).evaluator
    cases.workers = evaluator.workers = workers
    leader.deferred_size = max(cases.sample.n_cases // (SUBTREES_PER_THREAD * workers.size), 1)
    grow_from_root(leader, cases.sample.n_cases, seed)
    cases.workers = evaluator.workers = Workers()
    leader.deferred_size = 0


cdef grow_deferred(list growers):
    """Grow each waiting subtree on one thread, largest first, and graft them onto the top.

    A subtree does not know which discrete attributes its ancestors tested. It need not: they have one
    value there, and so no gain.
    """
    cdef Grower leader = growers[0]
    cdef Subtree* subtrees = leader.deferred
    cdef int index, top = leader.store.n_nodes
    waiting = [(subtrees[index].start - subtrees[index].end, index) for index in range(leader.n_deferred)]
    waiting.sort()
    grown = []

    def grow_one(int piece, int thread):
        cdef Grower grower = growers[thread]
        cdef Subtree subtree = subtrees[<int> waiting[piece][1]]
        place, subtree.node = subtree.node, grower.store.add_nodes(1)
        with nogil:
            grower.grow(subtree)
        grown.append((place, thread, subtree.node))

    run_pieces(grow_one, len(waiting), len(growers))
    shifts = [0] + [leader.store.append((<Grower> grower).store) for grower in growers[1:]]
    for place, thread, root in grown:
        leader.store.copy_node(shifts[thread] + root, place)
    for index in range(top - 1, -1, -1):
        leader.close(index, 0)
