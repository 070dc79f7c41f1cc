cimport cython

cdef object _parse

@cython.final
cdef class Context:
    cdef readonly object base, encoding
    cpdef object resolve(self, str text)

@cython.final
cdef class Link:
    cdef readonly object text, url, tag, attribute, _context
    cdef public object role
    cdef object _place
