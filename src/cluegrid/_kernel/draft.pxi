# The twin of formats/_common/draft.py: the loops over every run and every cell of a file.

cdef enum:
    LONGEST_COMMON_RUN = 199

cdef tuple COMMON_RUNS = tuple([(length, "") for length in range(LONGEST_COMMON_RUN + 1)])


def common_runs(str text not None):
    """Return the runs of a clue that is only small numbers, commas and spaces, or else None."""
    cdef list runs = []
    cdef int length = 0  # This is 0 between two numbers.
    cdef Py_UCS4 sign
    for sign in text:
        if "0" <= sign <= "9":
            length = 10 * length + (<int>sign - ord("0"))
            if not 1 <= length <= LONGEST_COMMON_RUN:
                return None
        elif sign != "," and not sign.isspace():
            return None
        elif length:
            runs.append(COMMON_RUNS[length])
            length = 0
    if length:
        runs.append(COMMON_RUNS[length])
    return tuple(runs)


def looked_up(keys, table):
    """Return `table[key]` for each of the keys. A stretch of one key is looked up once."""
    cdef tuple all_keys = tuple(keys)
    cdef tuple values = PyTuple_New(len(all_keys))
    cdef Py_ssize_t index
    previous_key = object()
    value = None
    for index, key in enumerate(all_keys):
        if index % CELLS_PER_CHECK == 0:
            PyErr_CheckSignals()
        if key is not previous_key:
            value = table[key]
            previous_key = key
        fill(values, index, value)
    return values
