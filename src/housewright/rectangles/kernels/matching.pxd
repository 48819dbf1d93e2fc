import cython

@cython.locals(queue=cython.int[::1], frontier=cython.int[::1])
cpdef match(const int[::1] starts, const int[::1] met, const int[::1] back_starts, const int[::1] back, int[::1] left_mate, int[::1] right_mate, int[::1] distance)
cdef void _measure(const int[::1] back_starts, const int[::1] back, int[::1] left_mate, int[::1] right_mate, int[::1] distance, int[::1] frontier) noexcept
