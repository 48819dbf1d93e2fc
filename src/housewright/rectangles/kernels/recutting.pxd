import cython

cdef int EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WEST
cdef int LEVEL_CHANCE, NONE, UPHILL_CHANCE
cdef long long ODDS

@cython.final
cdef class Recutter:
    cdef int[:, ::1] boxes
    cdef const unsigned char[:, ::1] walls
    cdef int[::1] heads, chain
    cdef int last_x, last_y, most_width, most_height, shift
    cdef long long columns, random
    cdef readonly Py_ssize_t count, seams

    cdef void _index(self) noexcept

    @cython.locals(sweep=int)
    cpdef anneal(self, int sweeps)

    @cython.locals(flush=int, x=int, y=int, side=int, shallow=int, deep=int, fits=bint)
    cdef inline void _recut(self, int box, int axis, int end, int level, int uphill) noexcept

    @cython.locals(seams=int, place=int, change=int)
    cdef void _shift(self, int box, int other, int axis, int most, int level, int uphill) noexcept

    cdef inline bint _accepts(self, int change, int level, int uphill) noexcept

    @cython.locals(point=int, straight=int, filled=int, is_open=bint)
    cdef inline int _is_seam(self, int axis, int line, int end) noexcept

    cdef inline long long _draw(self) noexcept

    @cython.locals(first=int, second=int)
    cdef inline void _move(self, int box, int side, int place) noexcept

    @cython.locals(box=int)
    cdef inline int _find(self, int x, int y, int corner) noexcept

    cdef inline void _link(self, int box, int corner) noexcept

    @cython.locals(own=int)
    cdef inline void _unlink(self, int box, int corner) noexcept

    cdef inline Py_ssize_t _bucket(self, int x, int y, int corner) noexcept
