# A hash table of the distinct texts that each field holds, in order of first appearance.
#
# Such a text is a *word*. Its *key* is a number made from its bytes, which long words may share.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp

from c45py.data.files.scanner.decimals cimport Place

cdef enum:
    MOST_WORDS = 0x7FFFFF  # As many as there are negative NaNs to stand for them.
    LONGEST_TOLD_BY_KEY = 7  # Texts of one length, up to this many bytes, never share a key.
    SLOTS_PER_WORD = 4  # At least, so that searches stay short.

cdef struct Word:
    uint64_t key
    Place start  # Its first appearance.
    Py_ssize_t length
    uint32_t field
    uint32_t count

cdef struct Words:
    Word* entries  # From 1 on, so that 0 can mean none.
    uint32_t* slots  # Each holds the number of an entry. A word is in the first free slot from its hash on.
    uint32_t size  # The number of entries.
    uint32_t mask  # The number of slots, which is a power of two, less 1.
    bint full  # Whether a word had to be turned away.


cdef inline uint64_t extend_key(uint64_t key, unsigned char c) noexcept nogil:
    """The key of a text with the byte `c` added, from the `key` of that text. The empty text's key is 0.

    A key reads the bytes as the digits of a number in base 257, which wraps round at 64 bits.
    """
    return key * 257 + c


cdef inline uint64_t key_of(Place start, Py_ssize_t length) noexcept nogil:
    """The key of a whole text: the number, made from its bytes, by which the table looks it up."""
    cdef uint64_t key = 0
    cdef Py_ssize_t at
    for at in range(length):
        key = extend_key(key, start[at])
    return key


cdef inline uint32_t hash_of(size_t field, uint64_t key) noexcept nogil:
    """The hash of a field's word, which says at which slot the search for it starts.

    Multiplying by large odd numbers mixes the top bits best. 25 of those are enough for the largest table.
    """
    cdef uint64_t mixed = (key + field * 0xD6E8FEB86659FD93ULL) * 0x9E3779B97F4A7C15ULL
    return <uint32_t>(mixed >> 39)  # The top 25 of 64 bits.


cdef inline uint32_t* find_slot(
    const Words* words, size_t field, uint64_t key, Place start, Py_ssize_t length
) noexcept nogil:
    """The slot that holds this word of this field, or else the free one where it belongs."""
    cdef uint32_t slot = hash_of(field, key)
    cdef const Word* word
    while True:
        slot &= words.mask  # After the last slot comes the first.
        if words.slots[slot] == 0:
            return &words.slots[slot]
        word = &words.entries[words.slots[slot]]
        if word.key == key and word.field == field and word.length == length:
            if length <= LONGEST_TOLD_BY_KEY or memcmp(word.start, start, length) == 0:
                return &words.slots[slot]
        slot += 1


cdef inline uint32_t* slot_of(const Words* words, const Word* word) noexcept nogil:
    """The slot that holds this word, or else the free one where it belongs."""
    return find_slot(words, word.field, word.key, word.start, word.length)


cdef inline bint resize_words(Words* words, uint32_t slot_count) noexcept nogil:
    """Move the words to a table with this many slots. False, and no change, if there is no memory."""
    cdef uint32_t* slots = <uint32_t*>calloc(slot_count, sizeof(uint32_t))
    if slots == NULL:
        return False
    cdef Word* entries = <Word*>realloc(words.entries, (slot_count // SLOTS_PER_WORD + 1) * sizeof(Word))
    if entries == NULL:
        free(slots)
        return False

    free(words.slots)
    words.entries = entries
    words.slots = slots
    words.mask = slot_count - 1
    cdef uint32_t number
    for number in range(1, words.size + 1):
        slot_of(words, &entries[number])[0] = number
    return True


cdef inline uint32_t count_word(
    Words* words, size_t field, uint64_t key, Place start, Py_ssize_t length
) noexcept nogil:
    """Count this word once more, adding it if it is new, and return its number. 0 if there is no room."""
    cdef uint32_t number = find_slot(words, field, key, start, length)[0]
    if number == 0:
        return add_word(words, Word(key, start, length, <uint32_t>field, 1))  # It has stood once.
    words.entries[number].count += 1
    return number


cdef inline uint32_t add_word(Words* words, Word word) noexcept nogil:
    """Add a new word, and return its number. If there is no room, mark the table as full and return 0."""
    if not make_room(words):
        words.full = True
        return 0
    words.size += 1
    words.entries[words.size] = word
    slot_of(words, &word)[0] = words.size
    return words.size


cdef inline bint make_room(Words* words) noexcept nogil:
    """Double the table if one more word would crowd it. False if there cannot be one more."""
    if words.size == MOST_WORDS:
        return False
    cdef uint32_t slot_count = words.mask + 1
    cdef bint has_room = words.size < slot_count // SLOTS_PER_WORD
    return has_room or resize_words(words, 2 * slot_count)


cdef inline void drop_unused_words(Words* words) noexcept nogil:
    """Remove the words whose count is back at 0, after a row was forgotten.

    Only the newest can be such, and so no other word's search passes through their slots.
    """
    while words.size > 0 and words.entries[words.size].count == 0:
        slot_of(words, &words.entries[words.size])[0] = 0
        words.size -= 1
