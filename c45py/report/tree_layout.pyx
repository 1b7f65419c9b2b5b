"""Lays a tree out as Release 8 prints it. Compiled, since this can take longer than growing the tree."""

from c45py.engine.layout import NODE

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport rint
from libc.stdint cimport int16_t, int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset, strlen

from c45py.engine.support.memory cimport Arena, address, resized
from c45py.engine.nodes cimport CONTINUOUS, DISCRETE, LEAF, Node

cdef enum:
    PAGE_WIDTH = 80
    PIECE = 1 << 20
    SPACE = 32
    ZERO = 48

# A name in UTF-8, and its width in characters.
cdef struct Lettering:
    const char* text
    Py_ssize_t size, width

# A branch that is yet to be shown.
cdef struct WaitingBranch:
    int test, branch, depth


def lay_out(arrays, arity, classes, names_of, threshold_wording_of, bounds_text, write, int root):
    """Call `write` with the pieces of the text of a sound tree's subtree at `root`, with no heading.

    `names_of(attribute)` gives that attribute's name, then those of its values.
    `threshold_wording_of(attribute)` gives the function that words its thresholds, and
    `bounds_text(attribute, lower, upper)` words the bounds of a soft one.
    """
    if not 0 <= root < len(arrays.nodes):
        raise IndexError(f"the tree has no node {root}")
    TreePrinter(arrays, arity, classes, names_of, threshold_wording_of, bounds_text, write).show_all(root)


cdef class TreePrinter:
    cdef Arena arena
    cdef object names_of, threshold_wording_of, bounds_text, write
    cdef list keep_alive
    cdef const Node* nodes
    cdef const int16_t* subsets
    cdef const int32_t* arity
    cdef Lettering* classes
    # For each attribute that has been met: its name, then its values.
    cdef Lettering** names
    # For each attribute that has been met: the function that words its thresholds.
    cdef list wordings
    # For each depth: the threshold of the test that is open there, which both its branches show.
    cdef list open_thresholds
    cdef WaitingBranch* lines
    # The roots of the tree and of the subtrees broken off so far.
    cdef int* roots
    cdef int n_roots
    cdef char* text
    cdef Py_ssize_t size, capacity

    def __cinit__(self, arrays, arity, classes, names_of, threshold_wording_of, bounds_text, write):
        self.arena = Arena()
        self.keep_alive = [arrays, arity]
        self.names_of = names_of
        self.threshold_wording_of = threshold_wording_of
        self.bounds_text = bounds_text
        self.write = write
        self.wordings = [None] * len(arity)
        self.open_thresholds = [None] * len(arrays.nodes)
        self.nodes = <Node*> address(arrays.nodes, NODE, len(arrays.nodes))
        self.subsets = <int16_t*> address(arrays.subsets, "i2", len(arrays.subsets))
        self.arity = <int32_t*> address(arity, "i4", len(arity))
        self.classes = self.words(classes)
        self.names = <Lettering**> self.arena.take_zeroed(len(arity), sizeof(Lettering*))
        self.lines = <WaitingBranch*> self.arena.take(len(arrays.nodes), sizeof(WaitingBranch))
        self.roots = <int*> self.arena.take_zeroed(len(arrays.nodes), sizeof(int))

    def __dealloc__(self):
        free(self.text)

    cdef Lettering* words(self, names) except NULL:
        cdef Lettering* words = <Lettering*> self.arena.take(len(names), sizeof(Lettering))
        cdef bytes encoded
        for index, name in enumerate(names):
            encoded = name.encode("utf-8", "backslashreplace")
            self.keep_alive.append(encoded)
            words[<Py_ssize_t> index] = Lettering(encoded, len(encoded), len(name))
        return words

    cdef Lettering* names_at(self, const Node* test) except NULL:
        if self.names[test.attribute] == NULL:
            self.names[test.attribute] = self.words(self.names_of(test.attribute))
        return self.names[test.attribute]

    cdef show_all(self, int root):
        cdef int shown = 0
        self.roots[0] = root
        self.n_roots = 1
        while shown < self.n_roots:
            if shown:
                self.put_bytes(b"\n\nSubtree [S%d]\n" % shown)
            self.show_subtree(self.roots[shown])
            self.put(b"\n")
            shown += 1
        self.put(b"\n")
        self.flush()

    cdef int show_subtree(self, int root) except -1:
        cdef int waiting = self.show_node(root, 0, 0)
        cdef WaitingBranch line
        while waiting:
            waiting -= 1
            line = self.lines[waiting]
            self.new_line(line.depth)
            self.show_label(self.nodes + line.test, line.branch, line.depth)
            waiting = self.show_node(
                self.nodes[line.test].first_branch + line.branch, line.depth + 1, waiting
            )
            if self.size > PIECE:
                self.flush()
        return 0

    cdef int show_node(self, int index, int depth, int waiting) except -1:
        """Show a leaf, break a test off, or stack its branches. Returns how many lines now wait."""
        cdef const Node* node = self.nodes + index
        if node.kind == LEAF:
            self.show_leaf(node)
        elif depth and 4 * depth + self.widest_line(node) > PAGE_WIDTH:
            self.put_bytes(b"[S%d]" % self.n_roots)
            self.roots[self.n_roots] = index
            self.n_roots += 1
        else:
            if node.kind == CONTINUOUS:
                self.open_thresholds[depth] = self.threshold_text(node)
            # Leaves are shown first, so they are stacked last.
            waiting = self.stack_branches(index, depth, waiting, leaves=False)
            waiting = self.stack_branches(index, depth, waiting, leaves=True)
        return waiting

    cdef int stack_branches(self, int index, int depth, int waiting, bint leaves) noexcept:
        """Stack a test's branches that end in leaves, or else its others. Returns how many lines now wait."""
        cdef const Node* test = self.nodes + index
        cdef int branch
        for branch in range(test.n_branches - 1, -1, -1):
            if (self.nodes[test.first_branch + branch].kind == LEAF) == leaves:
                self.lines[waiting] = WaitingBranch(index, branch, depth)
                waiting += 1
        return waiting

    cdef str threshold_text(self, const Node* test):
        if self.wordings[test.attribute] is None:
            self.wordings[test.attribute] = self.threshold_wording_of(test.attribute)
        return self.wordings[test.attribute](test.threshold)

    cdef Py_ssize_t widest_line(self, const Node* test) except -1:
        """Release 8's guess: it takes the i-th value for the i-th branch of a subset test too."""
        cdef const Lettering* names = self.names_at(test)
        cdef const Node* child
        cdef Py_ssize_t branch, width, widest = 0
        for branch in range(test.n_branches):
            child = self.nodes + test.first_branch + branch
            width = 4 if test.kind == CONTINUOUS else names[branch + 1].width
            widest = max(widest, width + (self.classes[child.label].width + 6 if child.kind == LEAF else 0))
        return names[0].width + 5 + widest

    cdef int show_leaf(self, const Node* leaf) except -1:
        self.put(b" ")
        self.put_word(self.classes[leaf.label])
        self.put(b" (")
        self.put_tenths(leaf.items)
        if leaf.errors > 0:
            self.put(b"/")
            self.put_tenths(leaf.errors)
        return self.put(b")")

    cdef int show_label(self, const Node* test, int branch, int depth) except -1:
        cdef const Lettering* names = self.names_at(test)
        self.put_word(names[0])
        if test.kind == DISCRETE:
            self.put(b" = ")
            self.put_word(names[branch + 1])
        elif test.kind == CONTINUOUS:
            self.put(b" > " if branch else b" <= ")
            self.put_text(self.open_thresholds[depth])
            self.put(b" ")
            if test.lower != test.upper:
                self.put_text(self.bounds_text(test.attribute, test.lower, test.upper))
        else:
            self.show_subset(test, branch, depth, names)
        return self.put(b":")

    cdef int show_subset(self, const Node* test, int branch, int depth, const Lettering* names) except -1:
        cdef const int16_t* branches = self.subsets + test.subset
        cdef Py_ssize_t value, count = 0, shown = 0, margin = names[0].width + 5, width = margin
        for value in range(self.arity[test.attribute]):
            if branches[value] == branch:
                count += 1
        self.put(b" = " if count == 1 else b" in {")
        for value in range(self.arity[test.attribute]):
            if branches[value] != branch:
                continue
            if shown:
                self.put(b",")
                if width + names[value + 1].width + 11 > PAGE_WIDTH:
                    self.new_line(depth)
                    memset(self.room(margin), SPACE, margin)
                    width = margin
            self.put_word(names[value + 1])
            width += names[value + 1].width + 1
            shown += 1
        return 0 if count == 1 else self.put(b"}")

    cdef int new_line(self, int depth) except -1:
        self.put(b"\n")
        for _ in range(depth):
            self.put(b"|   ")
        return 0

    cdef int put_tenths(self, float number) except -1:
        """As ``%.1f``. Ten times a float32 is exact in float64, and `rint` rounds ties as printf does."""
        cdef char digits[16]
        cdef int at = 13
        if not 0 <= number < 1e8:
            return self.put_bytes(b"%.1f" % number)
        cdef int tenths = <int> rint(10.0 * number)
        digits[14] = b"."
        digits[15] = ZERO + tenths % 10
        tenths //= 10
        while tenths or at == 13:
            digits[at] = ZERO + tenths % 10
            tenths //= 10
            at -= 1
        return self.put_word(Lettering(&digits[at + 1], 15 - at, 0))

    cdef inline int put(self, const char* text) except -1:
        return self.put_word(Lettering(text, strlen(text), 0))

    cdef inline int put_text(self, str text) except -1:
        return self.put_bytes(text.encode("utf-8", "backslashreplace"))

    cdef int put_bytes(self, bytes text) except -1:
        return self.put(text)

    cdef inline int put_word(self, Lettering word) except -1:
        memcpy(self.room(word.size), word.text, word.size)
        return 0

    cdef inline char* room(self, Py_ssize_t size) except NULL:
        if self.size + size >= self.capacity:
            self.text = <char*> resized(self.text, 2 * (self.size + size) + 256, 1)
            self.capacity = 2 * (self.size + size) + 256
        self.size += size
        return self.text + self.size - size

    cdef flush(self):
        self.write(PyBytes_FromStringAndSize(self.text, self.size))
        self.size = 0
