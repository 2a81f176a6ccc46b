# Clauses as text, in clingo's intermediate format.

cdef enum:
    MOST_NUMBER_BYTES = 12  # a space, a sign and ten digits
    HEAD_BYTES = 7


def rules(clauses):
    cdef Arrays arrays = Arrays()
    cdef list listed = [tuple(clause) for clause in clauses]
    cdef tuple literals
    cdef int64_t room = 0
    for literals in listed:
        room += HEAD_BYTES + MOST_NUMBER_BYTES * (len(literals) + 1) + 1
    cdef char* text = <char*>arrays.new(room, sizeof(char))
    cdef char* end = text
    for literals in listed:
        memcpy(end, b"1 0 0 0", HEAD_BYTES)
        end = write_number(end + HEAD_BYTES, <int>len(literals))
        for literal in literals:
            end = write_number(end, literal)
        end[0] = b"\n"
        end += 1
    return text[: end - text].decode("ascii")


cdef inline char* write_number(char* end, int number) noexcept:
    """Write a space and a number, and return the new end. This is far quicker than `printf`."""
    cdef int64_t rest = number, power = 10
    end[0] = b" "
    if rest < 0:
        end += 1
        end[0], rest = b"-", -rest
    while power <= rest:
        end, power = end + 1, power * 10
    end += 2
    cdef char* digit = end
    while power > 1:
        digit -= 1
        digit[0], rest, power = <char>(ord("0") + rest % 10), rest // 10, power // 10
    return end
