# Finds where each field of a line starts and stops. The text ends in a newline, which stops every loop.

from libc.string cimport memchr, memset

from c45py.data.files.scanner.decimals cimport Place

# The dialects. Numbered as in sheet.py.
cdef enum:
    C45, CSV, ARFF

# What a byte may mean. It is plain text if it has none of these bits.
cdef enum:
    BLANK = 1
    ENDS_LINE = 2  # A newline, or the start of a comment.
    ENDS_FIELD = 4
    QUOTE = 8
    ESCAPE = 16

cdef struct Syntax:
    int dialect
    unsigned char separator
    Place end  # Of the whole text.
    unsigned char[256] kinds  # What each byte may mean.

# One field as typed, with its quotes and without the blanks round it.
cdef struct Span:
    Place start
    Place stop
    bint quoted
    bint last  # Nothing follows it on its line.


cdef inline void set_syntax(Syntax* syntax, int dialect, unsigned char separator, bytes quotes) noexcept:
    """Fill in `syntax` with what each byte means in this dialect, such as a blank or the end of a field.

    A space as the separator stands for any run of blanks.
    """
    cdef bint blanks_separate = dialect == ARFF or separator == c' '
    cdef unsigned char byte
    syntax.dialect = dialect
    syntax.separator = 0 if separator == c' ' else separator  # No text holds a zero byte.
    memset(syntax.kinds, 0, sizeof(syntax.kinds))
    for byte in b" \t\v\f":
        syntax.kinds[byte] = BLANK | ENDS_FIELD if blanks_separate else BLANK
    syntax.kinds[syntax.separator] = ENDS_FIELD
    syntax.kinds[c'\n'] = ENDS_LINE | ENDS_FIELD
    for byte in quotes:
        syntax.kinds[byte] = QUOTE
    if dialect == C45:
        syntax.kinds[c'|'] = ENDS_LINE | ENDS_FIELD  # It starts a comment.
        syntax.kinds[c'\\'] = ESCAPE
    elif dialect == ARFF:
        syntax.kinds[c'%'] = ENDS_LINE | ENDS_FIELD  # It starts a comment.
        syntax.kinds[c'{'] = ENDS_FIELD
        syntax.kinds[c'}'] = ENDS_FIELD


cdef inline bint means(const Syntax* syntax, unsigned char byte, int kind) noexcept nogil:
    """Whether the byte is of this kind, such as BLANK."""
    return (syntax.kinds[byte] & kind) != 0


cdef inline Place skip_blanks(const Syntax* syntax, Place p) noexcept nogil:
    """The first byte from `p` on that is no blank."""
    while means(syntax, p[0], BLANK):
        p += 1
    return p


cdef inline Place next_line(const Syntax* syntax, Place p) noexcept nogil:
    """The start of the line after the one that `p` is in."""
    if p[0] == c'\n':
        return p + 1
    return <Place>memchr(p, c'\n', syntax.end - p) + 1


cdef inline Place skip_empty_lines(const Syntax* syntax, Place line) noexcept nogil:
    """The first line from here on that holds more than separators, empty quotes and a comment."""
    cdef Place p = line
    while p < syntax.end:
        if means(syntax, p[0], ENDS_LINE):
            line = next_line(syntax, p)
            p = line
        elif means(syntax, p[0], BLANK) or p[0] == syntax.separator:
            p += 1
        elif is_doubled_quote(syntax, p):
            p += 2
        else:
            break
    return line


cdef inline bint is_doubled_quote(const Syntax* syntax, Place p) noexcept nogil:
    """Whether two like quotes stand at `p`. They have no meaning of their own in ARFF."""
    return syntax.dialect != ARFF and means(syntax, p[0], QUOTE) and p[1] == p[0]


cdef inline Place next_field(const Syntax* syntax, Place p, Span* span) noexcept nogil:
    """Make `span` the field at `p`, and return the start of the next field, or of the next line."""
    cdef Place after = NULL
    span.start = skip_blanks(syntax, p)
    if means(syntax, span.start[0], QUOTE):
        after = read_quoted_field(syntax, span)
    span.quoted = after != NULL
    if not span.quoted:
        after = read_plain_field(syntax, span)
    span.last = means(syntax, after[0], ENDS_LINE)
    if span.last:
        return next_line(syntax, after)
    return after + 1 if after[0] == syntax.separator else after


cdef inline Place read_quoted_field(const Syntax* syntax, Span* span) noexcept nogil:
    """Set `span.stop` for a field that opens with a quote, and return what follows the field.

    The result is NULL if the quote does not close, or closes before the field ends. It is then plain text.
    """
    cdef Place closing = closing_quote(syntax, span.start)
    if closing == NULL:
        return NULL
    span.stop = closing + 1
    cdef Place after = skip_blanks(syntax, span.stop)
    if syntax.dialect == C45 and after[0] == c'.':  # The period that closes a row.
        after = skip_blanks(syntax, after + 1)
    cdef bint field_ends = means(syntax, after[0], ENDS_FIELD) or means(syntax, span.stop[0], ENDS_FIELD)
    return after if field_ends else NULL


cdef inline Place closing_quote(const Syntax* syntax, Place opening) noexcept nogil:
    """The quote that closes the one at `opening`, or NULL if there is none."""
    # CSV's double quotes may hold a newline. All others allow escapes with a backslash instead.
    cdef bint is_verbatim = syntax.dialect == CSV and opening[0] == c'"'
    cdef Place p = opening + 1
    while True:
        if p[0] == opening[0]:
            if not is_doubled_quote(syntax, p):
                return p
            p += 2  # Two quotes stand for one.
        elif p[0] == c'\n' and (not is_verbatim or p + 1 == syntax.end):  # The quote can run no further.
            return NULL
        elif p[0] == c'\\' and not is_verbatim and p[1] != c'\n':  # An escape hides the next byte.
            p += 2
        else:
            p += 1


cdef inline Place read_plain_field(const Syntax* syntax, Span* span) noexcept nogil:
    """Set `span.stop` for a field without quotes, and return what follows the field.

    The span leaves out closing blanks, and the period that may close a C4.5 row.
    """
    cdef Place p = span.start
    cdef Place kept = p  # What stands before this was escaped, and is never trimmed.
    cdef bint is_brace = syntax.dialect == ARFF and (p[0] == c'{' or p[0] == c'}')
    if is_brace:  # It is a field of its own.
        span.stop = p + 1
        return skip_blanks(syntax, p + 1)
    while not means(syntax, p[0], ENDS_FIELD):
        if means(syntax, p[0], ESCAPE) and p + 2 < syntax.end:  # The text's last newline cannot be escaped.
            p += 1
            kept = p + 1
        p += 1
    span.stop = trimmed(syntax, kept, p)
    cdef bint may_have_closing_period = syntax.dialect == C45 and means(syntax, p[0], ENDS_LINE)
    if may_have_closing_period and span.stop > kept and (span.stop - 1)[0] == c'.':
        span.stop = trimmed(syntax, kept, span.stop - 1)
    return skip_blanks(syntax, p)


cdef inline Place trimmed(const Syntax* syntax, Place start, Place stop) noexcept nogil:
    """Where the text from `start` to `stop` ends, without the blanks that close it."""
    while stop > start and means(syntax, (stop - 1)[0], BLANK):
        stop -= 1
    return stop


cdef inline Place inner_start(const Span* span) noexcept nogil:
    """Where the field's text starts, after any quote."""
    return span.start + 1 if span.quoted else span.start


cdef inline Place inner_stop(const Span* span) noexcept nogil:
    """Where the field's text stops, before any quote."""
    return span.stop - 1 if span.quoted else span.stop


cdef inline bint is_empty(const Span* span) noexcept nogil:
    """Whether the field holds nothing, or only a pair of quotes."""
    return inner_start(span) == inner_stop(span)


cdef inline bint is_mark(const Span* span, unsigned char mark) noexcept nogil:
    """Whether the field is just this one character."""
    return span.stop - span.start == 1 and span.start[0] == mark
