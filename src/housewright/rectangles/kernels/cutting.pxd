import cython

cdef int EAST, NORTH, SOUTH, SOUTH_EAST, WALLS

cpdef draw_chords(unsigned char[:, ::1] walls, const int[:, ::1] down)

@cython.locals(unfinished=cython.int[::1])
cpdef Py_ssize_t cut_across(const unsigned char[:, ::1] walls, Py_ssize_t columns, int[:, ::1] rects)
