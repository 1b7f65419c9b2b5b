"""Turns lines of cases into cells, without the GIL.

A number goes straight into its cell. Any other text is a *word*: its cell gets a tag, Python says once
what each distinct word means, and `settle` replaces the tags. So unusual files cost no more than clean
ones, and every judgement stays in Python. A line of the wrong shape is handed back, unread.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memcmp, memcpy

from c45py.data.files.scanner.decimals cimport STYLES, Number, Place, is_digit, read_number
from c45py.data.files.scanner.fields cimport (
    ARFF, C45, Span, Syntax, is_empty, is_mark, next_field, set_syntax, skip_blanks, skip_empty_lines, trimmed
)
from c45py.data.files.scanner.words cimport (
    Word, Words, count_word, drop_unused_words, extend_key, resize_words
)

cdef extern from *:
    """
    #define NO_WORD 0xFF800000u
    """
    const uint32_t NO_WORD  # Minus infinity. Word n is tagged as the NaN whose bits are NO_WORD + n.

cdef enum:
    NUMBER, WORD, SKIP, BIT  # A BIT field holds words, but 0 and 1 stand for themselves.

cdef enum:
    MALFORMED = -1  # In place of a count of fields.
    KEPT_REJECTS = 8
    CLASS = -1  # As in plan.py.

cdef struct Field:
    uint32_t* cells
    int role
    int stride  # 0 if the field's cells go to the list of a sparse table.


cdef class Splitter:
    """Splits a text, which ends in a newline, by the rules of a dialect."""

    cdef bytes text
    cdef Place origin
    cdef Syntax syntax

    def __init__(self, bytes text not None, int dialect, unsigned char separator, bytes quotes not None):
        if not text.endswith(b"\n"):
            raise ValueError("the text must end in a newline")
        self.text = text
        self.origin = text
        set_syntax(&self.syntax, dialect, separator, quotes)
        self.syntax.end = self.origin + len(text)

    cdef Place place(self, Py_ssize_t offset) noexcept:
        return self.origin + max(0, min(offset, len(self.text)))

    def first_row(self, Py_ssize_t offset):
        """Where the first line with a value starts, from `offset` on."""
        return skip_empty_lines(&self.syntax, self.place(offset)) - self.origin

    def split(self, Py_ssize_t offset, Py_ssize_t most):
        """The first `most` fields of the line at `offset` as typed, and where the next line starts."""
        cdef Place p = self.place(offset)
        cdef Span span
        fields = []
        span.last = p == self.syntax.end
        while not span.last:
            p = next_field(&self.syntax, p, &span)
            if len(fields) < most:
                fields.append((<const char*>span.start)[:span.stop - span.start])
        return fields, p - self.origin

    def count_rows(self, Py_ssize_t start, Py_ssize_t stop):
        """The number of lines with a value that start in this range."""
        cdef Place p = self.place(start)
        cdef Place end = self.place(stop)
        cdef Py_ssize_t rows = 0
        with nogil:
            p = skip_empty_lines(&self.syntax, p)
            while p < end:
                rows += 1
                p = skip_empty_lines(&self.syntax, <Place>memchr(p, c'\n', self.syntax.end - p) + 1)
        return rows


@cython.final
cdef class Piece:
    """Reads one range of a text. Each field has a role, and a place as in `Plan.places`.

    `starts` are the addresses of the first values, class and weight. An ARFF row's weight is one more field.
    A `stride` of 0 lists the values as (row, field, cell). A row may lack a last field that is `optional`.
    """

    cdef Splitter splitter
    cdef Syntax syntax
    cdef Field* fields
    cdef Place* firsts  # By style and then field, the first such number. Unused styles take no memory.
    cdef uint32_t* marks  # For each field, the last sparse row that gave it.
    cdef uint32_t* sparse
    cdef Words words
    cdef bytes header
    cdef Py_ssize_t size, width, fewest, found
    cdef Py_ssize_t[<int>KEPT_REJECTS][2] rejects
    cdef readonly Py_ssize_t rows, rejected, headers, end, listed, mended, first_mended

    def __init__(self, Splitter splitter, bytes roles, places, starts, int stride, bint optional, header):
        cdef size_t values = starts[0], classes = starts[1], weights = starts[2]
        cdef const int[:] columns = places
        cdef Py_ssize_t i
        self.splitter, self.syntax, self.header = splitter, splitter.syntax, header
        self.sparse = NULL if stride else <uint32_t*>values
        self.width, self.size = len(roles), len(roles) + (self.syntax.dialect == ARFF)
        self.fewest = self.width - optional
        self.fields = <Field*>calloc(self.size, sizeof(Field))
        self.marks = <uint32_t*>calloc(self.size, sizeof(uint32_t))
        self.firsts = <Place*>calloc(self.size * STYLES, sizeof(Place))
        if not (self.fields and self.marks and self.firsts and resize_words(&self.words, 4096)):
            raise MemoryError
        for i in range(self.width):
            self.fields[i] = Field(<uint32_t*>values + columns[i], roles[i], stride)
            if columns[i] == CLASS:
                self.fields[i] = Field(<uint32_t*>classes, roles[i], 1)
        if self.size > self.width:
            self.fields[self.width] = Field(<uint32_t*>weights, NUMBER, 1)

    def __dealloc__(self):
        free(self.fields)
        free(self.marks)
        free(self.firsts)
        free(self.words.entries)
        free(self.words.slots)

    def scan(self, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t room):
        """Read up to `room` rows that start in this range. False if they hold too many distinct words."""
        cdef Place p = self.splitter.place(start)
        cdef Place end = self.splitter.place(stop)
        cdef Place header = self.header
        cdef Py_ssize_t length = len(self.header)
        with nogil:
            p = skip_empty_lines(&self.syntax, p)
            while p < end and self.rows < room and not self.words.full:
                if 0 < length <= self.syntax.end - p and p[0] == header[0] and memcmp(p, header, length) == 0:
                    self.headers += 1
                    p += length
                else:
                    p = self.read_row(p)
                p = skip_empty_lines(&self.syntax, p)
        self.end = p - self.splitter.origin
        return not self.words.full

    cdef Place read_row(self, Place start) noexcept nogil:
        cdef Place end
        if self.syntax.dialect == ARFF and skip_blanks(&self.syntax, start)[0] == c'{':
            end = self.sparse_row(start)
        else:
            end = self.dense_row(start, self.syntax.dialect == C45, False)
            if self.syntax.dialect == ARFF and self.found > self.width:
                # Weka passes over empty fields, so a doubled comma is no fault there.
                self.forget_row()
                self.dense_row(start, False, True)
                self.first_mended = self.first_mended or start - self.splitter.origin
                self.mended += 1
        if self.fewest <= self.found <= self.width:
            self.rows += 1
            return end
        self.forget_row()
        if self.rejected < KEPT_REJECTS:
            self.rejects[self.rejected][0] = start - self.splitter.origin
            self.rejects[self.rejected][1] = self.found
        self.rejected += 1
        return end

    cdef Place dense_row(self, Place start, bint may_continue, bint skip_empty) noexcept nogil:
        """Store the row's fields, set `found` to their number, and return the row's end."""
        cdef Place p = start
        cdef Place after
        cdef Py_ssize_t i = 0, first_break = 0
        cdef Span span
        span.last = False
        while not span.last:
            if not (skip_empty or self.sparse):
                p = self.store_plain(p, &i)
            if i == self.width:
                break
            p = next_field(&self.syntax, p, &span)
            if skip_empty and span.start == span.stop:
                continue
            if may_continue and span.last and span.start == span.stop:
                after = skip_empty_lines(&self.syntax, p)
                if after < self.syntax.end:
                    p, span.last = after, False
                    first_break = first_break or i
                    continue
            self.store(i, &span)
            i += 1
        self.found = i
        if not span.last:
            p = self.read_surplus(p, first_break > 0)
        if first_break == self.width - 1 > 0 and self.found != self.width:
            # The next line is a row of its own, so this line's last field is empty.
            self.forget_row()
            return self.dense_row(start, False, False)
        return p

    cdef Place read_surplus(self, Place p, bint count_empty) noexcept nogil:
        """Read what follows a whole row: a weight, or empty fields, or too many."""
        cdef Span span
        cdef Py_ssize_t count = self.width
        if self.syntax.dialect == ARFF and skip_blanks(&self.syntax, p)[0] == c'{':
            p = next_field(&self.syntax, p, &span)
            p = self.read_pair(p, self.width, &span)
            if not span.last:
                p = next_field(&self.syntax, p, &span)
            if not is_mark(&span, c'}'):
                self.found = MALFORMED
        else:
            span.last = False
        while not span.last:
            p = next_field(&self.syntax, p, &span)
            count += 1
            if self.found != MALFORMED and (count_empty or not is_empty(&span)):
                self.found = count
        return p

    cdef Place sparse_row(self, Place p) noexcept nogil:
        cdef Span span
        cdef Py_ssize_t i
        cdef uint32_t mark = <uint32_t>(self.rows + self.rejected + 1)
        self.found = MALFORMED
        p = next_field(&self.syntax, p, &span)
        while not span.last:
            p = next_field(&self.syntax, p, &span)
            if is_mark(&span, c'}'):
                self.found = self.width
                return p if span.last else self.read_surplus(p, False)
            i = read_index(&span, self.width)
            if i < 0 or self.marks[i] == mark:
                break
            self.marks[i] = mark
            p = self.read_pair(p, i, &span)
        while not span.last:
            p = next_field(&self.syntax, p, &span)
        return p

    cdef Place read_pair(self, Place p, Py_ssize_t i, Span* span) noexcept nogil:
        """Store the field that follows `span`, if there is one."""
        if not span.last:
            p = next_field(&self.syntax, p, span)
            self.store(i, span)
        return p

    cdef Place store_plain(self, Place p, Py_ssize_t* position) noexcept nogil:
        """From this position on, the usual fields in one pass: plain text and then a separator."""
        cdef Py_ssize_t i = position[0], row = self.rows, width = self.width
        cdef unsigned char separator = self.syntax.separator
        cdef Field* field = self.fields + i
        cdef Number number
        cdef uint64_t key
        cdef Place start, stop
        while i < width:
            start = p + 1 if p[0] == c' ' else p
            stop = read_number(start, separator != c',', &number) if field.role == NUMBER else NULL
            if stop:
                if stop[0] != separator:
                    break
                self.store_number(i, &number, start)
            else:
                stop, key = start, 0
                while not self.syntax.kinds[stop[0]]:
                    key = extend_key(key, stop[0])
                    stop += 1
                if stop[0] != separator:
                    break
                if field.role != SKIP:
                    cell(field, row)[0] = NO_WORD + count_word(&self.words, i, key, start, stop - start)
            p, i, field = stop + 1, i + 1, field + 1
        position[0] = i
        return p

    cdef void store(self, Py_ssize_t i, const Span* span) noexcept nogil:
        cdef Number number
        cdef uint64_t key = 0
        cdef Py_ssize_t k, length = span.stop - span.start
        cdef Place start, stop, p
        cdef Field* field = self.fields + i
        if field.role == SKIP:
            return
        if field.stride == 0:
            field.cells = self.sparse + 3 * self.listed + 2
            (field.cells - 2)[0], (field.cells - 1)[0] = <uint32_t>self.rows, <uint32_t>i
            self.listed += 1
        if field.role == NUMBER and not is_empty(span) or field.role == BIT and is_bit(span):
            start = skip_blanks(&self.syntax, span.start + span.quoted)
            stop = trimmed(&self.syntax, start, span.stop - span.quoted)
            p = read_number(start, span.quoted or self.syntax.separator != c',', &number)
            if p == stop or (p == stop + 1 and stop[0] == c'.'):  # The period that closes a row.
                self.store_number(i, &number, start)
                return
        for k in range(length):
            key = extend_key(key, span.start[k])
        cell(field, self.rows)[0] = NO_WORD + count_word(&self.words, i, key, span.start, length)

    cdef inline void store_number(self, Py_ssize_t i, const Number* number, Place start) noexcept nogil:
        if self.firsts[number.style * self.size + i] == NULL:
            self.firsts[number.style * self.size + i] = start
        memcpy(cell(self.fields + i, self.rows), &number.value, 4)

    cdef void forget_row(self) noexcept nogil:
        cdef Py_ssize_t i
        while self.listed and self.sparse[3 * self.listed - 3] == self.rows:
            self.listed -= 1
            self.forget_cell(self.sparse + 3 * self.listed + 2)
        for i in range(self.size if self.found == MALFORMED else min(self.found + 1, self.size)):
            if self.fields[i].role != SKIP and self.fields[i].stride:
                self.forget_cell(cell(self.fields + i, self.rows))
        drop_unused_words(&self.words)

    cdef void forget_cell(self, uint32_t* tag) noexcept nogil:
        if tag[0] > NO_WORD:
            self.words.entries[tag[0] - NO_WORD].count -= 1
            tag[0] = 0

    def rejects_kept(self):
        """For the first few lines of the wrong shape, (offset, number of fields or -1)."""
        return [(self.rejects[k][0], self.rejects[k][1]) for k in range(min(self.rejected, KEPT_REJECTS))]

    def examples(self, int style):
        """For each field with a number of this style, the offset of the first."""
        cdef Py_ssize_t i
        cdef Place* firsts = self.firsts + style * self.size
        return {i: firsts[i] - self.splitter.origin for i in range(self.size) if firsts[i]}

    def list_words(self):
        """Each distinct word in order of appearance, as (field, text, count, offset)."""
        cdef const Word* word
        found = []
        for word in self.words.entries[1:self.words.size + 1]:
            text = (<const char*>word.start)[:word.length]
            found.append((word.field, text, word.count, word.start - self.splitter.origin))
        return found

    def distinct_words(self):
        """How many distinct words each field has."""
        cdef const Word* word
        counts = [0] * self.size
        for word in self.words.entries[1:self.words.size + 1]:
            counts[word.field] += 1
        return counts


def settle(size_t cells, Py_ssize_t count, size_t meanings):
    """Replace each tag among `count` cells by its word's float32. Both are given as addresses."""
    cdef uint32_t* tags = <uint32_t*>cells
    cdef Py_ssize_t k
    with nogil:
        for k in range(count):
            if tags[k] > NO_WORD:
                tags[k] = (<const uint32_t*>meanings)[tags[k] - NO_WORD - 1]


cdef inline uint32_t* cell(const Field* field, Py_ssize_t row) noexcept nogil:
    return field.cells + row * field.stride


cdef inline bint is_bit(const Span* span) noexcept nogil:
    return is_mark(span, c'1') or is_mark(span, c'0')


cdef Py_ssize_t read_index(const Span* span, Py_ssize_t width) noexcept nogil:
    """The field's value if it is a whole number below `width`, else -1."""
    cdef Py_ssize_t index = 0
    cdef Place p = span.start
    while p < span.stop and is_digit(p[0]) and index < width:
        index = index * 10 + (p[0] - 48)
        p += 1
    return index if span.start < p == span.stop and index < width else -1
