# Finds where each field of a line starts and stops. The text ends in a newline, which stops every loop.

from libc.string cimport memchr, memset

from c45py.data.files.scanner.decimals cimport Place

cdef enum:
    C45, CSV, ARFF

# What a byte may mean. It is plain text if it has none of these bits.
cdef enum:
    BLANK = 1
    ENDS_LINE = 2
    ENDS_FIELD = 4
    QUOTE = 8
    ESCAPE = 16

cdef struct Syntax:
    int dialect
    unsigned char separator
    Place end
    unsigned char[256] kinds

cdef struct Span:
    Place start  # The field as typed, with its quotes and without the blanks round it.
    Place stop
    bint quoted
    bint last  # Nothing follows it on its line.


cdef inline void set_syntax(Syntax* syntax, int dialect, unsigned char separator, bytes quotes) noexcept:
    cdef bint blanks_separate = dialect == ARFF or separator == c' '
    syntax.dialect = dialect
    syntax.separator = 0 if separator == c' ' else separator  # No text holds a zero byte.
    memset(syntax.kinds, 0, 256)
    for blank in (9, 11, 12, 32):
        syntax.kinds[<int>blank] = BLANK | ENDS_FIELD if blanks_separate else BLANK
    syntax.kinds[syntax.separator] = ENDS_FIELD
    syntax.kinds[c'\n'] = ENDS_LINE | ENDS_FIELD
    for quote in quotes:
        syntax.kinds[<int>quote] = QUOTE
    if dialect == C45:
        syntax.kinds[c'|'] = ENDS_LINE | ENDS_FIELD
        syntax.kinds[c'\\'] = ESCAPE
    elif dialect == ARFF:
        syntax.kinds[c'%'] = ENDS_LINE | ENDS_FIELD
        syntax.kinds[c'{'] = syntax.kinds[c'}'] = ENDS_FIELD


cdef inline Place skip_blanks(const Syntax* syntax, Place p) noexcept nogil:
    while syntax.kinds[p[0]] & BLANK:
        p += 1
    return p


cdef inline Place next_line(const Syntax* syntax, Place p) noexcept nogil:
    return p + 1 if p[0] == c'\n' else <Place>memchr(p, c'\n', syntax.end - p) + 1


cdef inline Place skip_empty_lines(const Syntax* syntax, Place line) noexcept nogil:
    """The first line from here on that holds more than separators, empty quotes and a comment."""
    cdef Place p = line
    while p < syntax.end:
        if syntax.kinds[p[0]] & ENDS_LINE:
            p = line = next_line(syntax, p)
        elif syntax.kinds[p[0]] & BLANK or p[0] == syntax.separator:
            p += 1
        elif syntax.dialect != ARFF and syntax.kinds[p[0]] & QUOTE and p[1] == p[0]:
            p += 2
        else:
            break
    return line


cdef inline Place next_field(const Syntax* syntax, Place p, Span* span) noexcept nogil:
    """Fill `span`, and return the start of the next field, or of the next line."""
    span.start = p = skip_blanks(syntax, p)
    p = quoted_field(syntax, p, span) if syntax.kinds[p[0]] & QUOTE else NULL
    span.quoted = p != NULL
    if not span.quoted:
        p = plain_field(syntax, span)
    span.last = syntax.kinds[p[0]] & ENDS_LINE
    if span.last:
        return next_line(syntax, p)
    return p + (p[0] == syntax.separator)


cdef inline Place quoted_field(const Syntax* syntax, Place opening, Span* span) noexcept nogil:
    """NULL unless the quote closes where the field ends. Only CSV's double quotes may hold a newline."""
    cdef Place p = opening + 1
    cdef bint verbatim = syntax.dialect == CSV and opening[0] == c'"'
    while p[0] != opening[0] or (syntax.dialect != ARFF and p[1] == p[0]):
        if p[0] == c'\n' and (not verbatim or p + 1 == syntax.end):
            return NULL
        p += 1 + (p[0] == opening[0] or (p[0] == c'\\' and not verbatim and p[1] != c'\n'))
    span.stop = p + 1
    p = skip_blanks(syntax, p + 1)
    if syntax.dialect == C45 and p[0] == c'.':
        p = skip_blanks(syntax, p + 1)
    return p if (syntax.kinds[p[0]] | syntax.kinds[span.stop[0]]) & ENDS_FIELD else NULL


cdef inline Place plain_field(const Syntax* syntax, Span* span) noexcept nogil:
    cdef Place p = span.start
    cdef Place kept = p  # What stands before this was escaped, and is never trimmed.
    if syntax.dialect == ARFF and (p[0] == c'{' or p[0] == c'}'):
        span.stop = p + 1
        return skip_blanks(syntax, p + 1)
    while not syntax.kinds[p[0]] & ENDS_FIELD:
        if syntax.kinds[p[0]] & ESCAPE and p + 2 < syntax.end:
            p += 1
            kept = p + 1
        p += 1
    span.stop = trimmed(syntax, kept, p)
    if syntax.dialect == C45 and syntax.kinds[p[0]] & ENDS_LINE and span.stop > kept:
        if (span.stop - 1)[0] == c'.':
            span.stop = trimmed(syntax, kept, span.stop - 1)
    return skip_blanks(syntax, p)


cdef inline Place trimmed(const Syntax* syntax, Place start, Place stop) noexcept nogil:
    while stop > start and syntax.kinds[(stop - 1)[0]] & BLANK:
        stop -= 1
    return stop


cdef inline bint is_empty(const Span* span) noexcept nogil:
    return span.stop - span.start == 2 * span.quoted


cdef inline bint is_mark(const Span* span, unsigned char mark) noexcept nogil:
    return span.stop - span.start == 1 and span.start[0] == mark
