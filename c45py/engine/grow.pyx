"""Chooses how to grow a tree, and on how many threads."""

from c45py.threads import run_pieces

from c45py.engine.by_ranks cimport RankedEvaluator
from c45py.engine.by_sorting cimport SortingEvaluator
from c45py.engine.counted cimport CountedCases, Lists
from c45py.engine.crew cimport Crew
from c45py.engine.grower cimport Grower, Seed
from c45py.engine.memory cimport Arena
from c45py.engine.ordered cimport OrderedCases
from c45py.engine.sample cimport Sample
from c45py.engine.trace cimport Trace

cdef enum:
    SUBTREES_PER_THREAD = 4
    MOST_THREADS = 64


def grow_ordered(Sample sample not None, order, criteria, tuning, listener):
    """Grow a tree on the rows in `order`, which is rearranged. Returns it, and whether m slipped to 1."""
    cdef Trace trace = Trace(listener, sample.n_classes)
    cdef OrderedCases cases = OrderedCases(sample, order, True)
    cdef Grower grower = Grower(cases, SortingEvaluator(sample, criteria, tuning, trace, cases))
    grow_from_root(grower, cases.count, criteria.seed)
    cases.save_order()
    slipped = grower.evaluator.judge.rules.min_cases < <float> criteria.min_cases
    return grower.store.arrays(sample.data.arity), slipped


def grow_counted(Sample sample not None, criteria, tuning, listener, int threads):
    """Grow a tree on a countable sample. The tree is the same for any number of threads."""
    cdef Crew crew = Crew(min(threads, MOST_THREADS), tuning.shared_work)
    cdef Lists lists = Lists(sample)
    cdef Grower leader
    lists.rank(crew)
    if listener.level or not crew.would_share(<double> sample.n_cases * sample.n_attributes):
        crew = Crew()
    growers, first = [], None
    for _ in range(crew.size):
        trace = Trace(listener, sample.n_classes)
        evaluator = RankedEvaluator(sample, criteria, tuning, trace, lists, first)
        first = first or evaluator
        growers.append(Grower(CountedCases(sample, lists, evaluator.judge.rules.vectors), evaluator))
    leader = growers[0]
    if crew.size == 1:
        grow_from_root(leader, sample.n_cases, criteria.seed)
    else:
        grow_top(growers, crew, criteria.seed)
        grow_deferred(growers)
    return leader.store.arrays(sample.data.arity)


cdef grow_from_root(Grower grower, int count, unsigned long long seed):
    with nogil:
        grower.grow(Seed(grower.store.add_nodes(1), 0, count, seed))
    grower.trace.flush()


cdef grow_top(list growers, Crew crew, unsigned long long seed):
    """Grow the few large nodes one at a time, with the threads sharing each one's attributes."""
    cdef Grower leader = growers[0]
    cdef CountedCases cases = <CountedCases> leader.cases
    cdef RankedEvaluator evaluator = <RankedEvaluator> leader.evaluator
    cdef Arena arena = leader.cases.arena
    cases.team = <void**> arena.take(crew.size, sizeof(void*))
    evaluator.team = <void**> arena.take(crew.size, sizeof(void*))
    for thread, grower in enumerate(growers):
        cases.team[thread] = <void*> (<Grower> grower).cases
        evaluator.team[thread] = <void*> (<Grower> grower).evaluator
    cases.crew = evaluator.crew = crew
    leader.deferred_size = max(cases.sample.n_cases // (SUBTREES_PER_THREAD * crew.size), 1)
    grow_from_root(leader, cases.sample.n_cases, seed)
    cases.crew = evaluator.crew = Crew()
    leader.deferred_size = 0


cdef grow_deferred(list growers):
    """Grow each waiting subtree on one thread, largest first, and graft them onto the top.

    A subtree does not know which discrete attributes its ancestors tested. It need not: they have one
    value there, and so no gain.
    """
    cdef Grower leader = growers[0]
    cdef Seed* seeds = leader.deferred
    cdef int index, top = leader.store.n_nodes
    waiting = [(seeds[index].start - seeds[index].end, index) for index in range(leader.n_deferred)]
    waiting.sort()
    grown = []

    def grow_one(int piece, int thread):
        cdef Grower grower = growers[thread]
        cdef Seed seed = seeds[<int> waiting[piece][1]]
        place, seed.node = seed.node, grower.store.add_nodes(1)
        with nogil:
            grower.grow(seed)
        grown.append((place, thread, seed.node))

    run_pieces(grow_one, len(waiting), len(growers))
    shifts = [0] + [leader.store.append((<Grower> grower).store) for grower in growers[1:]]
    for place, thread, root in grown:
        leader.store.copy_node(shifts[thread] + root, place)
    for index in range(top - 1, -1, -1):
        leader.close(index, 0)
