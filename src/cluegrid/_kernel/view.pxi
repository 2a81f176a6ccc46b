# The marks of a position, which every hint reads.

def colored_cells(colors):
    cdef list listed = colors.tolist() if type(colors) is memoryview else list(colors)
    return [(cell, listed[cell]) for cell in range(len(listed)) if <Py_ssize_t>listed[cell] >= 0]
