"""Turns lines of cases into cells, without the GIL.

A number goes straight into its cell. Any other text is a *word*: its cell gets a tag, Python says once
what each distinct word means, and `replace_tags` puts that in. So unusual files cost no more than clean
ones, and every judgement stays in Python. A line of the wrong shape is handed back, unread.
A column may hold millions of different timestamps, so those in ISO form go to an array of their own, as
*moments*: seconds since 1970.

A `Place` is the address of a byte of the text. A field's `position` is its number within its row.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memchr, memcmp, memcpy

from c45py.data.files.scanner.comments cimport Comments, add_comment_mark, is_comment_line
from c45py.data.files.scanner.decimals cimport (
    STYLES, Number, Place, digit_value, is_digit, may_start_number, read_number
)
from c45py.data.files.scanner.fields cimport (
    ARFF, C45, Span, Syntax, inner_start, inner_stop, is_empty, is_mark, next_field, next_line, set_syntax,
    skip_blanks, skip_empty_lines, trimmed
)
from c45py.data.files.scanner.moments cimport not_a_time, read_moment
from c45py.data.files.scanner.words cimport (
    Word, Words, count_word, drop_unused_words, extend_key, key_of, resize_words
)

cdef extern from *:
    """
    #define NO_WORD 0xFF800000u
    """
    const uint32_t NO_WORD  # Minus infinity. Word n is tagged as the NaN whose bits are NO_WORD + n.

# What is done with a field's text. Numbered as in scan.py.
cdef enum:
    READ_NUMBER
    READ_WORD
    SKIP
    READ_BIT  # The field holds words, but 0 and 1 stand for themselves.
    AND_MOMENTS  # Added to one of the above: a date or a timestamp in ISO form is no word.

cdef enum:
    MALFORMED = -1  # In place of a count of fields.
    KEPT_REJECTS = 8
    FIRST_WORD_SLOTS = 4096
    CLASS = -1  # As in plan.py.

# Where one field's cells go.
cdef struct Field:
    uint32_t* cells  # That of the piece's first row.
    short reading
    short takes_moments
    int stride  # From one row's cell to the next. 0 if the cells go to the list of a sparse table.

# One entry in the list of a sparse table.
cdef struct ListedCell:
    uint32_t row
    uint32_t field
    uint32_t cell

# A line of the wrong shape.
cdef struct Reject:
    Py_ssize_t offset
    Py_ssize_t field_count


cdef class RowSplitter:
    """Splits a text, which ends in a newline, by the rules of a dialect."""

    cdef bytes text
    cdef Place origin
    cdef Syntax syntax
    cdef Comments comments

    def __init__(self, bytes text not None, int dialect, unsigned char separator, bytes quotes not None):
        if not text.endswith(b"\n"):
            raise ValueError("the text must end in a newline")
        self.text = text
        self.origin = text
        set_syntax(&self.syntax, dialect, separator, quotes)
        self.syntax.end = self.origin + len(text)

    cdef Place place(self, Py_ssize_t offset) noexcept:
        """The address of this offset, kept within the text."""
        return self.origin + max(0, min(offset, len(self.text)))

    def expect_comments(self, marks, Py_ssize_t width):
        """Take a line that starts with one of `marks` for a comment, unless it is a row of `width` fields."""
        self.comments.width = width
        for mark in marks:
            add_comment_mark(&self.comments, mark)

    def is_comment(self, Py_ssize_t offset):
        """Whether the line at `offset` is one of the comments that `expect_comments` described."""
        cdef Place line = self.place(offset)
        return line < self.syntax.end and is_comment_line(&self.comments, &self.syntax, line)

    def first_row(self, Py_ssize_t offset):
        """The offset of the first line that is not empty, from `offset` on."""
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
        """The number of lines that start between these offsets, not counting the empty ones."""
        cdef Place p = self.place(start)
        cdef Place end = self.place(stop)
        cdef Place newline
        cdef Py_ssize_t rows = 0
        with nogil:
            p = skip_empty_lines(&self.syntax, p)
            while p < end:
                rows += 1
                newline = <Place>memchr(p, c'\n', self.syntax.end - p)
                p = skip_empty_lines(&self.syntax, newline + 1)
        return rows


@cython.final
cdef class Piece:
    """Reads the rows in one range of a text into arrays.

    Args:
        readings: For each field, a byte such as READ_NUMBER that says what to do with its text.
        places: Each field's column in the table, as in `Plan.places`.
        addresses: Where the first row's values, class and weight go.
        row_length: The number of cells in a row of values. With 0, the values go to a list of `ListedCell`.
        last_is_optional: Whether a row may end before its last field.
        header: A text that is skipped wherever a row starts with it.
    """

    cdef RowSplitter splitter
    cdef Syntax syntax
    cdef bytes header
    cdef Field* fields
    cdef Py_ssize_t width  # The number of fields in a whole row.
    cdef Py_ssize_t fewest_fields
    cdef Py_ssize_t width_with_weight  # An ARFF row's weight is one more field.
    cdef Py_ssize_t found  # The number of fields in the row that was read last, or MALFORMED.
    cdef Words words
    cdef Place* first_numbers  # By style and then field. Unused styles take no memory.
    cdef uint32_t* last_given  # For each field, the serial number of the last sparse row that gave it.
    cdef ListedCell* cell_list  # NULL unless the table is sparse.
    cdef int64_t** moments  # For each field, NULL or each row's seconds since 1970.
    cdef Py_ssize_t room  # The most rows that it may read.
    cdef Reject[<int>KEPT_REJECTS] rejects

    cdef public Py_ssize_t end  # The offset at which reading stopped.
    cdef readonly Py_ssize_t rows
    cdef readonly Py_ssize_t listed  # The length of `cell_list`.
    # How many lines had the wrong shape, repeated the header, were comments, or went through `mend_row`.
    # Each `first_` is the offset of the first such line.
    cdef readonly Py_ssize_t rejected
    cdef readonly Py_ssize_t headers
    cdef readonly Py_ssize_t comments, first_comment
    cdef readonly Py_ssize_t mended, first_mended

    def __init__(
        self, RowSplitter splitter, bytes readings, places, addresses, int row_length, bint last_is_optional,
        bytes header
    ):
        self.splitter = splitter
        self.syntax = splitter.syntax
        self.header = header
        self.width = len(readings)
        self.fewest_fields = self.width - 1 if last_is_optional else self.width
        self.width_with_weight = self.width + 1 if self.syntax.dialect == ARFF else self.width

        self.fields = <Field*>calloc(self.width_with_weight, sizeof(Field))
        self.last_given = <uint32_t*>calloc(self.width_with_weight, sizeof(uint32_t))
        self.first_numbers = <Place*>calloc(self.width_with_weight * STYLES, sizeof(Place))
        self.moments = <int64_t**>calloc(self.width_with_weight, sizeof(int64_t*))
        if not (self.fields and self.last_given and self.first_numbers and self.moments):
            raise MemoryError
        if not resize_words(&self.words, FIRST_WORD_SLOTS):
            raise MemoryError
        self.aim_fields(readings, places, addresses, row_length)

    cdef aim_fields(self, bytes readings, const int[:] places, addresses, int row_length):
        """Fill in `self.fields`: how each field is read, and where in memory its cells go.

        The arguments are those of the class.
        """
        cdef size_t values = addresses[0]
        cdef size_t classes = addresses[1]
        cdef size_t weights = addresses[2]
        cdef Py_ssize_t position
        cdef Field* field
        if row_length == 0:
            self.cell_list = <ListedCell*>values
        for position in range(self.width):
            field = self.fields + position
            field.reading = readings[position] & ~AND_MOMENTS
            field.takes_moments = readings[position] & AND_MOMENTS
            if places[position] == CLASS:
                field.cells = <uint32_t*>classes
                field.stride = 1
            else:
                field.cells = <uint32_t*>values + places[position]
                field.stride = row_length
        if self.width_with_weight > self.width:  # The row may end in a weight.
            self.fields[self.width] = Field(<uint32_t*>weights, READ_NUMBER, takes_moments=False, stride=1)

    def __dealloc__(self):
        cdef Py_ssize_t position
        if self.moments != NULL:
            for position in range(self.width):
                free(self.moments[position])
        free(self.moments)
        free(self.fields)
        free(self.last_given)
        free(self.first_numbers)
        free(self.words.entries)
        free(self.words.slots)

    def scan(self, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t room):
        """Read the rows that start between these offsets, and set `end` to where reading stopped.

        It stops early once the piece has `room` rows in all, or more distinct words than it can hold.
        """
        cdef Place p = self.splitter.place(start)
        cdef Place end = self.splitter.place(stop)
        cdef Place header = self.header
        cdef Py_ssize_t header_length = len(self.header)
        self.room = room
        with nogil:
            p = skip_empty_lines(&self.syntax, p)
            while p < end and self.rows < room and not self.words.full:
                if self.repeats_header(p, header, header_length):
                    self.headers += 1
                    p += header_length
                elif is_comment_line(&self.splitter.comments, &self.syntax, p):
                    p = self.skip_comment(p)
                else:
                    p = self.read_row(p)
                p = skip_empty_lines(&self.syntax, p)
        self.end = p - self.splitter.origin

    cdef inline bint repeats_header(self, Place line, Place header, Py_ssize_t length) noexcept nogil:
        """Whether the text at `line` starts with the `length` bytes of the header."""
        if length == 0 or length > self.syntax.end - line:
            return False
        return line[0] == header[0] and memcmp(line, header, length) == 0

    cdef Place skip_comment(self, Place line) noexcept nogil:
        """Count the comment on this line, and return the next line's start."""
        if self.comments == 0:
            self.first_comment = line - self.splitter.origin
        self.comments += 1
        return next_line(&self.syntax, line)

    cdef Place read_row(self, Place start) noexcept nogil:
        """Store the row at `start`, or reject it if it has the wrong shape. Return its end."""
        cdef bint is_arff = self.syntax.dialect == ARFF
        cdef Place end
        if is_arff and self.opens_brace(start):
            end = self.sparse_row(start)
        else:
            end = self.dense_row(start, may_continue=self.syntax.dialect == C45, skip_empty=False)
            if is_arff and self.found > self.width:
                self.mend_row(start)
        if self.fewest_fields <= self.found <= self.width:
            self.rows += 1
        else:
            self.reject_row(start)
        return end

    cdef inline bint opens_brace(self, Place p) noexcept nogil:
        """Whether the next thing after any blanks is an opening brace."""
        return skip_blanks(&self.syntax, p)[0] == c'{'

    cdef void mend_row(self, Place start) noexcept nogil:
        """Read an overlong ARFF row again without its empty fields, since Weka passes over those."""
        self.forget_row()
        self.dense_row(start, may_continue=False, skip_empty=True)
        if self.mended == 0:
            self.first_mended = start - self.splitter.origin
        self.mended += 1

    cdef void reject_row(self, Place start) noexcept nogil:
        """Take back the row that was just read, count it, and remember it if it is among the first."""
        self.forget_row()
        if self.rejected < KEPT_REJECTS:
            self.rejects[self.rejected] = Reject(start - self.splitter.origin, self.found)
        self.rejected += 1

    cdef Place dense_row(self, Place start, bint may_continue, bint skip_empty) noexcept nogil:
        """Store a row that lists every field, set `found` to their number, and return the row's end.

        If it `may_continue`, a line that ends in a separator goes on in the next. Where that proves wrong,
        the line is read again by itself. With `skip_empty`, empty fields are passed over, uncounted.
        """
        cdef bint has_fast_path = not skip_empty and self.cell_list == NULL
        cdef Place p = start
        cdef Place following_line
        cdef Py_ssize_t position = 0
        cdef Py_ssize_t fields_on_first_line = 0  # It stays 0 unless the row continues.
        cdef bint is_blank
        cdef Span span
        span.last = False
        while not span.last:
            if has_fast_path and p[0] != c'"':
                p = self.store_plain_fields(p, &position)
            if position == self.width:
                break
            p = next_field(&self.syntax, p, &span)
            is_blank = span.start == span.stop
            if is_blank and skip_empty:
                continue
            if is_blank and span.last and may_continue:  # The line ends in a separator.
                following_line = skip_empty_lines(&self.syntax, p)
                if following_line < self.syntax.end:
                    p = following_line
                    span.last = False
                    if fields_on_first_line == 0:
                        fields_on_first_line = position
                    continue
            self.store(position, &span)
            position += 1
        self.found = position
        if not span.last:  # The row is full, but its line goes on.
            p = self.read_surplus(p, count_empty=fields_on_first_line > 0)
        if self.continued_wrongly(fields_on_first_line):
            self.forget_row()
            return self.dense_row(start, may_continue=False, skip_empty=False)
        return p

    cdef inline bint continued_wrongly(self, Py_ssize_t fields_on_first_line) noexcept nogil:
        """Whether it was a mistake to join the next line on to a line that ends in a separator.

        It was if the first line lacked only its last field, and the two together have the wrong width.
        Then that field is just empty.
        """
        cdef bint lacked_only_last = fields_on_first_line > 0 and fields_on_first_line == self.width - 1
        return lacked_only_last and self.found != self.width

    cdef Place read_surplus(self, Place p, bint count_empty) noexcept nogil:
        """Read what follows a whole row on its line, and return the next line's start.

        An ARFF row's weight is stored. Further fields raise `found`, so that the row is rejected, but empty
        ones at the end do so only with `count_empty`.
        """
        cdef Py_ssize_t field_count = self.width
        cdef Span span
        span.last = False
        if self.syntax.dialect == ARFF and self.opens_brace(p):
            p = self.read_weight(p, &span)
        while not span.last:
            p = next_field(&self.syntax, p, &span)
            field_count += 1
            if self.found != MALFORMED and (count_empty or not is_empty(&span)):
                self.found = field_count
        return p

    cdef Place read_weight(self, Place p, Span* span) noexcept nogil:
        """Store the weight in the braces that open at `p`, and return what follows them.

        `span` becomes the last field that was read. If the braces do not close, `found` becomes MALFORMED.
        """
        p = next_field(&self.syntax, p, span)  # The opening brace.
        p = self.store_next(p, self.width, span)  # The weight counts as the field after the last.
        if not span.last:
            p = next_field(&self.syntax, p, span)
        if not is_mark(span, c'}'):
            self.found = MALFORMED
        return p

    cdef Place sparse_row(self, Place p) noexcept nogil:
        """Store a row of the form {index value, ...}, and return the row's end.

        `found` becomes the full width, or MALFORMED if an index is wrong or repeated or the brace stays open.
        """
        # `last_given` holds this number for each field that the row has given, which shows up a repeat.
        cdef uint32_t serial_number = <uint32_t>(self.rows + self.rejected + 1)
        cdef Py_ssize_t position
        cdef Span span
        self.found = MALFORMED  # Until the closing brace is reached.
        p = next_field(&self.syntax, p, &span)  # The opening brace.
        while not span.last:
            p = next_field(&self.syntax, p, &span)
            if is_mark(&span, c'}'):
                self.found = self.width
                return p if span.last else self.read_surplus(p, count_empty=False)
            position = read_index(&span, self.width)
            if position < 0 or self.last_given[position] == serial_number:
                break
            self.last_given[position] = serial_number
            p = self.store_next(p, position, &span)
        while not span.last:  # Pass over the rest of a malformed row.
            p = next_field(&self.syntax, p, &span)
        return p

    cdef Place store_next(self, Place p, Py_ssize_t position, Span* span) noexcept nogil:
        """Store the field at `p`, make `span` that field, and return what follows it.

        If `span` was the last field of its line, there is none, and nothing changes.
        """
        if not span.last:
            p = next_field(&self.syntax, p, span)
            self.store(position, span)
        return p

    cdef Place store_plain_fields(self, Place p, Py_ssize_t* next_position) noexcept nogil:
        """The fast path: store fields for as long as each is plain text and then a separator.

        It returns the start of the first field that is not, and moves `next_position` on to that field.
        """
        cdef Py_ssize_t position = next_position[0]
        cdef Py_ssize_t row = self.rows
        cdef Py_ssize_t width = self.width
        cdef unsigned char separator = self.syntax.separator
        cdef bint comma_is_point = separator != c','
        cdef Field* field = self.fields + position
        cdef Number number
        cdef uint64_t key
        cdef uint32_t word
        cdef Place start, stop
        while position < width:
            start = p + 1 if p[0] == c' ' else p  # One space may follow the separator.
            stop = NULL
            if field.reading == READ_NUMBER and may_start_number(start[0]):
                stop = read_number(start, comma_is_point, &number)
            if stop != NULL:  # The field starts with a number.
                if stop[0] != separator:
                    break
                self.store_number(position, &number, start)
            elif field.takes_moments and is_digit(start[0]):  # `store` tries it as a moment.
                break
            else:  # A word, whose key for the table of words is worked out on the way.
                stop = start
                key = 0
                while not self.syntax.kinds[stop[0]]:  # The byte is plain text.
                    key = extend_key(key, stop[0])
                    stop += 1
                if stop[0] != separator:
                    break
                if field.reading != SKIP:
                    word = count_word(&self.words, position, key, start, stop - start)
                    cell(field, row)[0] = NO_WORD + word  # The word's tag.
            p = stop + 1
            position += 1
            field += 1
        next_position[0] = position
        return p

    cdef void store(self, Py_ssize_t position, const Span* span) noexcept nogil:
        """Store any one field of the current row: as a number, as a date in ISO form, or else as a word."""
        cdef Field* field = self.fields + position
        cdef Py_ssize_t length = span.stop - span.start
        cdef uint32_t word
        if field.reading == SKIP:
            return
        if field.stride == 0:  # The table is sparse, so the cell is a new entry in its list.
            field.cells = self.new_listed_cell(position)
        if may_be_number(field, span) and self.store_if_number(position, span):
            return
        if field.takes_moments and self.store_if_moment(position, span):
            return
        word = count_word(&self.words, position, key_of(span.start, length), span.start, length)
        cell(field, self.rows)[0] = NO_WORD + word  # The word's tag.

    cdef inline uint32_t* new_listed_cell(self, Py_ssize_t position) noexcept nogil:
        """Add an entry to a sparse table's list, and return the place for its cell."""
        cdef ListedCell* entry = self.cell_list + self.listed
        entry.row = <uint32_t>self.rows
        entry.field = <uint32_t>position
        self.listed += 1
        return &entry.cell

    cdef inline bint store_if_number(self, Py_ssize_t position, const Span* span) noexcept nogil:
        """Store the field if it is one number, perhaps in quotes, and say whether it is."""
        cdef Place start = skip_blanks(&self.syntax, inner_start(span))
        cdef Place stop = trimmed(&self.syntax, start, inner_stop(span))
        cdef bint comma_is_point = span.quoted or self.syntax.separator != c','
        cdef Number number
        cdef Place number_end = read_number(start, comma_is_point, &number)
        # The period that closes a C4.5 row is not in the span, but `read_number` takes it for a point.
        cdef bint took_closing_period = number_end == stop + 1 and stop[0] == c'.'
        if number_end != stop and not took_closing_period:
            return False
        self.store_number(position, &number, span.start)
        return True

    cdef bint store_if_moment(self, Py_ssize_t position, const Span* span) noexcept nogil:
        """Store the field if it is an ISO date or timestamp, perhaps in quotes, and say whether it is.

        Its seconds go to the field's array in `moments`, which is made when it is first needed.
        """
        cdef Place start = skip_blanks(&self.syntax, inner_start(span))
        cdef int64_t moment = read_moment(start, trimmed(&self.syntax, start, inner_stop(span)))
        if moment == not_a_time():
            return False
        if self.moments[position] == NULL:
            self.moments[position] = new_moments(self.room)
        if self.moments[position] == NULL:  # There is no memory for them.
            return False
        self.moments[position][self.rows] = moment
        return True

    cdef inline void store_number(
        self, Py_ssize_t position, const Number* number, Place start
    ) noexcept nogil:
        """Put the number in the current row's cell for this field.

        `start` is where the field starts, at its quote if it has one. It is kept as an example if this is
        the field's first number in its style, such as 1,5.
        """
        cdef Place* first = self.first_numbers + number.style * self.width_with_weight + position
        if first[0] == NULL:
            first[0] = start
        memcpy(cell(self.fields + position, self.rows), &number.value, sizeof(float))

    cdef void forget_row(self) noexcept nogil:
        """Take back the cells and the words that the current row has stored."""
        cdef Py_ssize_t touched = self.width_with_weight  # How many fields the row may have stored.
        cdef Py_ssize_t position
        cdef Field* field
        # A sparse table has the row's cells at the end of its list.
        while self.listed > 0 and self.cell_list[self.listed - 1].row == self.rows:
            self.listed -= 1
            self.forget_cell(&self.cell_list[self.listed].cell)
        if self.found != MALFORMED:
            touched = min(self.found + 1, touched)
        for position in range(touched):
            field = self.fields + position
            if field.reading != SKIP and field.stride != 0:  # Its cell is in an array, not in that list.
                self.forget_cell(cell(field, self.rows))
            if self.moments[position] != NULL:
                self.moments[position][self.rows] = not_a_time()
        drop_unused_words(&self.words)

    cdef void forget_cell(self, uint32_t* tag) noexcept nogil:
        """If the cell holds a word's tag, clear it, and count that word once less."""
        if tag[0] > NO_WORD:
            self.words.entries[tag[0] - NO_WORD].count -= 1
            tag[0] = 0

    def has_too_many_words(self):
        """Whether reading stopped because there was no room for another distinct word."""
        return self.words.full

    def first_rejects(self):
        """For the first few lines of the wrong shape, (offset, number of fields or MALFORMED)."""
        kept = min(self.rejected, KEPT_REJECTS)
        return [(self.rejects[number].offset, self.rejects[number].field_count) for number in range(kept)]

    def examples(self, int style):
        """For each field that has a number written in this style, such as COMMA, the offset of the first."""
        cdef Place* firsts = self.first_numbers + style * self.width_with_weight
        cdef Py_ssize_t position
        offsets = {}
        for position in range(self.width_with_weight):
            if firsts[position] != NULL:
                offsets[position] = firsts[position] - self.splitter.origin
        return offsets

    def fields_with_moments(self):
        """The fields in which some date or timestamp in ISO form was read."""
        return [position for position in range(self.width) if self.moments[position] != NULL]

    def move_moments(self, Py_ssize_t position, int64_t[::1] seconds not None):
        """Copy a field's dates and timestamps, if any, into `seconds`, one for each row, and free its own."""
        if not 0 <= position < self.width or len(seconds) != self.rows:
            raise ValueError("no such field, or another number of rows")
        if self.moments[position] != NULL and self.rows > 0:
            memcpy(&seconds[0], self.moments[position], self.rows * sizeof(int64_t))
        free(self.moments[position])
        self.moments[position] = NULL

    def list_words(self):
        """Each distinct word in order of appearance, as (field, text, count, offset)."""
        cdef const Word* word
        found = []
        for word in self.words.entries[1:self.words.size + 1]:  # Words count from 1.
            text = (<const char*>word.start)[:word.length]
            found.append((word.field, text, word.count, word.start - self.splitter.origin))
        return found

    def distinct_words(self):
        """How many distinct words each field has."""
        cdef const Word* word
        counts = [0] * self.width_with_weight
        for word in self.words.entries[1:self.words.size + 1]:  # Words count from 1.
            counts[word.field] += 1
        return counts


def replace_tags(size_t cells, Py_ssize_t count, size_t meanings):
    """In place, replace each word's tag among `count` cells by the float32 that `meanings` has for the word.

    A tag is NO_WORD plus the word's number. Both arrays are given as addresses.
    """
    cdef uint32_t* tags = <uint32_t*>cells
    cdef const uint32_t* numbers = <const uint32_t*>meanings
    cdef Py_ssize_t at
    with nogil:
        for at in range(count):
            if tags[at] > NO_WORD:
                tags[at] = numbers[tags[at] - NO_WORD - 1]  # Words count from 1.


def iso_moments(list cells not None, int64_t[::1] seconds not None):
    """For each cell that is an ISO date or timestamp, write its seconds since 1970 into `seconds`.

    The caller fills `seconds` with NaT first, which stays for every other cell.
    """
    cdef Py_ssize_t at
    cdef bytes text
    cdef Place start
    for at in range(min(len(cells), len(seconds))):
        if isinstance(cells[at], str) and cells[at].isascii():
            text = cells[at].encode()
            start = text
            seconds[at] = read_moment(start, start + len(text))


cdef int64_t* new_moments(Py_ssize_t rows) noexcept nogil:
    """An array with NaT for each of so many rows, or NULL if there is no memory for it."""
    cdef int64_t* moments = <int64_t*>malloc(rows * sizeof(int64_t))
    cdef Py_ssize_t row
    if moments != NULL:
        for row in range(rows):
            moments[row] = not_a_time()
    return moments


cdef inline uint32_t* cell(const Field* field, Py_ssize_t row) noexcept nogil:
    """The address of the field's cell in this row."""
    return field.cells + row * field.stride


cdef inline bint may_be_number(const Field* field, const Span* span) noexcept nogil:
    """Whether this text of the field is to be stored as a number, if it is one."""
    if field.reading == READ_BIT:  # The field's values are 0 and 1, and any other text is a word.
        return is_mark(span, c'1') or is_mark(span, c'0')
    return field.reading == READ_NUMBER and not is_empty(span)


cdef Py_ssize_t read_index(const Span* span, Py_ssize_t width) noexcept nogil:
    """The column that an index in a sparse ARFF row names, or -1 if it is no whole number below `width`."""
    cdef Py_ssize_t index = 0
    cdef Place p = span.start
    while p < span.stop and is_digit(p[0]) and index < width:
        index = index * 10 + digit_value(p[0])
        p += 1
    cdef bint is_all_digits = p == span.stop and p > span.start
    return index if is_all_digits and index < width else -1
