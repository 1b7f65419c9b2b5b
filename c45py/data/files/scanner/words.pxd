# A hash table of the distinct texts that each field holds, in order of first appearance.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp

from c45py.data.files.scanner.decimals cimport Place

cdef enum:
    MOST_WORDS = 0x7FFFFF  # As many as there are negative NaNs to stand for them.

cdef struct Word:
    uint64_t key
    Place start  # Its first appearance.
    Py_ssize_t length
    uint32_t field
    uint32_t count

cdef struct Words:
    Word* entries  # From 1 on, so that 0 can mean none.
    uint32_t* slots  # Open addressing, at most a quarter full.
    uint32_t size
    uint32_t mask
    bint full


cdef inline uint64_t extend_key(uint64_t key, unsigned char c) noexcept nogil:
    """Texts of one length, up to 7 bytes, never share a key."""
    return key * 257 + c


cdef inline uint32_t* find_slot(
    const Words* words, size_t field, uint64_t key, Place start, Py_ssize_t length
) noexcept nogil:
    cdef uint64_t mixed = (key + field * 0xD6E8FEB86659FD93ULL) * 0x9E3779B97F4A7C15ULL
    cdef uint32_t slot = <uint32_t>(mixed >> 39)
    cdef const Word* word
    while True:
        slot &= words.mask
        if words.slots[slot] == 0:
            return &words.slots[slot]
        word = &words.entries[words.slots[slot]]
        if word.key == key and word.field == field and word.length == length:
            if length <= 7 or memcmp(word.start, start, length) == 0:
                return &words.slots[slot]
        slot += 1


cdef inline uint32_t* slot_of(const Words* words, const Word* word) noexcept nogil:
    return find_slot(words, word.field, word.key, word.start, word.length)


cdef inline bint resize_words(Words* words, uint32_t slots) noexcept nogil:
    cdef uint32_t* table = <uint32_t*>calloc(slots, sizeof(uint32_t))
    cdef Word* entries = <Word*>realloc(words.entries, (slots // 4 + 1) * sizeof(Word)) if table else NULL
    cdef uint32_t number
    if entries == NULL:
        free(table)
        return False
    free(words.slots)
    words.entries, words.slots, words.mask = entries, table, slots - 1
    for number in range(1, words.size + 1):
        slot_of(words, &entries[number])[0] = number
    return True


cdef inline uint32_t count_word(
    Words* words, size_t field, uint64_t key, Place start, Py_ssize_t length
) noexcept nogil:
    """The number of this word, which is added if it is new. 0 if there is no room."""
    cdef uint32_t number = find_slot(words, field, key, start, length)[0]
    if number == 0:
        return add_word(words, Word(key, start, length, <uint32_t>field, 1))
    words.entries[number].count += 1
    return number


cdef inline uint32_t add_word(Words* words, Word word) noexcept nogil:
    if words.size == MOST_WORDS or (
        4 * words.size > words.mask and not resize_words(words, 2 * (words.mask + 1))
    ):
        words.full = True
        return 0
    words.size += 1
    words.entries[words.size] = word
    slot_of(words, &word)[0] = words.size
    return words.size


cdef inline void drop_unused_words(Words* words) noexcept nogil:
    """Only the newest can be unused, and no other word's search passes through their slots."""
    while words.size > 0 and words.entries[words.size].count == 0:
        slot_of(words, &words.entries[words.size])[0] = 0
        words.size -= 1
