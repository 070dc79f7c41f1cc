from lien.links._link cimport Context, Link

cdef frozenset _NAMES
cdef dict _NO_ROLES

cdef Context _context_of(list elements, Context page)
