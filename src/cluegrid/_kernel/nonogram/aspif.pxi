# The twin of nonogram/_solve/sat/aspif.py: clauses as text, in clingo's intermediate format.

cdef enum:
    MOST_NUMBER_BYTES = 12  # A space, a sign and ten digits.
    RULE_PREFIX_BYTES = 7  # The length of "1 0 0 0", which begins a rule without a head.


def rules(clauses):
    """Return a line of text for each clause."""
    cdef Arrays arrays = Arrays()
    # As tuples, the clauses cannot grow after the buffer has been sized for them.
    cdef list frozen_clauses = [tuple(clause) for clause in clauses]
    cdef tuple literals
    cdef int64_t most_bytes = 0
    for literals in frozen_clauses:
        # A line has the prefix, the number of literals, the literals, and a line break.
        most_bytes += RULE_PREFIX_BYTES + MOST_NUMBER_BYTES * (1 + len(literals)) + 1

    cdef char* text = <char*>arrays.new(most_bytes, sizeof(char))
    cdef char* end = text
    for literals in frozen_clauses:
        memcpy(end, b"1 0 0 0", RULE_PREFIX_BYTES)
        end += RULE_PREFIX_BYTES
        end = write_number(end, <int>len(literals))
        for literal in literals:
            end = write_number(end, literal)
        end[0] = b"\n"
        end += 1
    return text[: end - text].decode("ascii")


cdef inline char* write_number(char* end, int number) noexcept:
    """Write a space and a number, and return the new end. This is far quicker than `printf`."""
    cdef int64_t magnitude = number
    end[0] = b" "
    end += 1
    if magnitude < 0:
        end[0] = b"-"
        end += 1
        magnitude = -magnitude

    cdef int digit_count = 1
    cdef int64_t power_of_ten = 10
    while power_of_ten <= magnitude:
        digit_count += 1
        power_of_ten *= 10

    cdef int index
    for index in reversed(range(digit_count)):
        end[index] = <char>(ord("0") + magnitude % 10)
        magnitude //= 10
    return end + digit_count
