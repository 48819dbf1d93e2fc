import cython
from libc cimport math

cdef int NOWHERE, BURST
cdef double GRAZE, LEAST_SHADOW


@cython.final
cdef class Search:
    cdef const double[:, ::1] boxes, spans
    cdef const int[:, ::1] links, corners
    cdef const int[::1] first, branches
    cdef double[:, ::1] points, cone_slants
    cdef double[::1] cost, slant, estimates
    cdef int[:, ::1] heading, cone_places
    cdef int[::1] parent, entries
    cdef long long[::1] met, queued, closed, holds_goal, leads_to_goal
    cdef long long number
    cdef int start_root, room, cones, waiting, last
    cdef double goal_x, goal_y, shortest
    cdef bint full

    @cython.locals(quadrant=int, rect=int, root=int)
    cdef _begin(self, double x, double y, list starts, list goals)
    @cython.locals(cone=int)
    cdef void _run(self) noexcept
    cdef void _turn(self, int root) noexcept
    cdef void _push(self, int cone) noexcept
    @cython.locals(length=double)
    cdef bint _reaches_goal(self, int root, double low, double high) noexcept
    @cython.locals(
        far=int, near=int, nearer=int, base=int, count=int, skipped=int, within=int, middle=int, step=int, portal=int,
        dead_end=bint, since=double, until=double, end=double,
    )
    cdef void _leave(self, int root, int rect, int axis, double low, double high) noexcept
    @cython.locals(portal=int, end=int)
    cdef void _skirt(self, int root, int side, double place, int way) noexcept
    @cython.locals(cost=double, east=int)
    cdef void _reach(self, int root, int corner) noexcept
    @cython.locals(aside=double, along=double, low=double, high=double, beyond=double, crossing=double, to_portal=double, estimate=double)
    cdef double _estimate(self, int cone) noexcept
    cdef void _add_cone(self, int root, int rect, int axis, double low, double high) noexcept
    cdef void _queue(self, double estimate, int entry) noexcept
    @cython.locals(place=int, below=int)
    cdef int _take(self) noexcept
