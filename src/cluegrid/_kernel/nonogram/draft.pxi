# The twin of formats/_common/draft.py: the loops over every run and every cell of a file.

cdef enum:
    LONGEST_COMMON_RUN = 199

cdef tuple COMMON_RUNS = tuple([(length, "") for length in range(LONGEST_COMMON_RUN + 1)])


def parse_lines(lines, Py_ssize_t longest, parse_line):
    """Return each line of clues as a pair of the line's number and the clue's runs."""
    cdef list clues = []
    cdef str text
    for line, text in lines:
        PyErr_CheckSignals()
        runs = common_runs(text) if len(text) <= longest else None
        if runs is None:
            runs = parse_line(line, text, len(clues) + 1)
        clues.append((line, runs))
    return clues


cdef tuple common_runs(str text):
    """Return the runs of a clue that is 0, or is small numbers, commas and spaces; or else None."""
    cdef list runs = []
    cdef int length = 0  # This is 0 between two numbers.
    cdef Py_UCS4 sign
    if text == "0":
        return ()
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


def translated(signs, color_of):
    """Return the colour of each sign. `color_of` is called once for each different sign."""
    cdef list cells = []
    cdef dict colors = {}
    previous_sign = object()
    color = None
    for sign in signs:
        if len(cells) % CELLS_PER_CHECK == 0:
            PyErr_CheckSignals()
        if sign is not previous_sign:
            previous_sign = sign
            color = colors.get(sign)
            if color is None:
                color = color_of(sign)
                colors[sign] = color
        cells.append(color)
    return tuple(cells)
