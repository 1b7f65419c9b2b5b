# Tells the comment lines among a CSV file's cases. Other dialects have a mark that always starts a comment.

from libc.string cimport memcmp, memcpy

from c45py.data.files.scanner.decimals cimport Place
from c45py.data.files.scanner.fields cimport Span, Syntax, is_empty, next_field, skip_blanks

cdef enum:
    MOST_MARKS = 4
    LONGEST_MARK = 4

cdef struct CommentMark:
    unsigned char[<int>LONGEST_MARK] text
    Py_ssize_t length

cdef struct Comments:
    CommentMark[<int>MOST_MARKS] marks
    int mark_count
    Py_ssize_t width  # The number of fields in a case.


cdef inline int add_comment_mark(Comments* comments, bytes text) except -1:
    """Add this text to the marks that start a comment. The result is only there to signal an error."""
    if comments.mark_count == MOST_MARKS or not 0 < len(text) <= LONGEST_MARK:
        raise ValueError("there is no room for this comment mark")
    cdef CommentMark* mark = &comments.marks[comments.mark_count]
    memcpy(mark.text, <const char*>text, len(text))
    mark.length = len(text)
    comments.mark_count += 1
    return 0


cdef inline bint is_comment_line(const Comments* comments, const Syntax* syntax, Place line) noexcept nogil:
    """Whether the line starts with a comment's mark, and does not have the shape of a case."""
    if comments.mark_count == 0 or not starts_with_mark(comments, syntax, skip_blanks(syntax, line)):
        return False
    return not has_shape_of_case(syntax, line, comments.width)


cdef inline bint starts_with_mark(const Comments* comments, const Syntax* syntax, Place p) noexcept nogil:
    """Whether one of the marks that start a comment stands at `p`."""
    cdef const CommentMark* mark
    cdef int number
    for number in range(comments.mark_count):
        mark = &comments.marks[number]
        if p[0] == mark.text[0] and mark.length <= syntax.end - p and memcmp(p, mark.text, mark.length) == 0:
            return True
    return False


cdef inline bint has_shape_of_case(const Syntax* syntax, Place p, Py_ssize_t width) noexcept nogil:
    """Whether the line has `width` fields, and is not just one text that a spreadsheet padded to that."""
    cdef Py_ssize_t fields = 0
    cdef Py_ssize_t up_to_last_filled = 0
    cdef Span span
    span.last = False
    while not span.last:
        p = next_field(syntax, p, &span)
        fields += 1
        if not is_empty(&span):
            up_to_last_filled = fields
    cdef bint is_padded_text = up_to_last_filled == 1 and width > 1
    return up_to_last_filled <= width <= fields and not is_padded_text
