import cython

cdef int UNMATCHED

@cython.locals(
    back_starts=cython.int[::1],
    back=cython.int[::1],
    left_mates=cython.int[::1],
    queue=cython.int[::1],
    frontier=cython.int[::1],
    pushes=Py_ssize_t,
)
cpdef match(const int[::1] starts, const int[::1] met, int[::1] mates, int[::1] distances, pause)

cdef void _reverse(const int[::1] starts, const int[::1] met, int[::1] back_starts, int[::1] back) noexcept

cdef void _match_greedily(
    const int[::1] starts,
    const int[::1] met,
    const int[::1] back_starts,
    int[::1] left_mates,
    int[::1] mates,
    int[::1] chances,
) noexcept

cdef void _measure(
    const int[::1] back_starts,
    const int[::1] back,
    const int[::1] left_mates,
    const int[::1] mates,
    int[::1] distances,
    int[::1] frontier,
) noexcept
