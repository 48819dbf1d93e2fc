import cython

cdef int EAST, NORTH, SOUTH, SOUTH_EAST, WALLS

cpdef draw_chords(unsigned char[:, ::1] walls, const int[:, ::1] down)

@cython.locals(hanging=cython.int[::1])
cpdef long cut_across(const unsigned char[:, ::1] walls, int[:, ::1] rects)

@cython.locals(parent=cython.int[::1], run_at=cython.int[::1])
cpdef tuple count_pieces(const unsigned char[:, ::1] walls, long runs)

cdef int _root(int[::1] parent, int run) noexcept
