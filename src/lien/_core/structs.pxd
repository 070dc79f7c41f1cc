# The C side of structs.py, which documents the fields. Each struct is typed as an array of one, so
# that `cython.declare` puts it on the stack and a call passes it by reference, as Python does.

from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy

from lien._core.codes cimport FAULT_COUNT, MAX_IDNA_LENGTH

ctypedef unsigned char Byte
ctypedef const unsigned char* Bytes
ctypedef Py_ssize_t Index

cdef struct Span:
    Index start, end

cdef struct BufferFields:
    Byte* data
    Index size, capacity
    Byte stack[768]
ctypedef BufferFields Buffer[1]

cdef struct RecordFields:
    Bytes text
    int size, scheme_end, authority_start, host_start, host_end, path_start, path_end, query_end
    Byte standard, scheme_kind, host_kind
ctypedef RecordFields Record[1]

cdef struct ParserFields:
    RecordFields url[1]
    RecordFields* base
    bint has_base, authority_only, saw_tab_or_newline, may_have_dot_segment
    unsigned int watched
    int fault
    Index position
    Index notes[FAULT_COUNT]
    # Last, so that AddressSanitizer sees a write past its stack.
    BufferFields out[1]
ctypedef ParserFields Parser[1]

cdef struct CodePointsFields:
    Index size
    bint are_ordinary
    unsigned int at[MAX_IDNA_LENGTH]
ctypedef CodePointsFields CodePoints[1]

cdef struct AddressFields:
    unsigned int pieces[8]
ctypedef AddressFields Address[1]

cdef struct Row:
    Bytes text
    Index start, end

cdef struct Column:
    int field
    Bytes argument
    Index argument_size
    BufferFields validity[1]
    BufferFields lists[1]
    BufferFields offsets[1]
    BufferFields values[1]

cdef inline void* allocate(Index count, size_t size) except NULL:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError
    return memory

cdef inline Column* new_columns(Index count) except NULL:
    return <Column*>allocate(count, sizeof(Column))

cdef inline Column* column_at(Column* columns, Index index) noexcept nogil:
    return &columns[index]

cdef inline Bytes* new_texts(Index count) except NULL:
    return <Bytes*>allocate(count, sizeof(Bytes))

cdef inline void release(void* array) noexcept:
    free(array)

cdef inline void open_buffer(Buffer buffer) noexcept nogil:
    buffer.data = buffer.stack
    buffer.size = 0
    buffer.capacity = sizeof(buffer.stack)

cdef inline void close_buffer(Buffer buffer) noexcept nogil:
    if buffer.data != buffer.stack:
        free(buffer.data)

cdef inline int grow(Buffer buffer, Index needed) except -1 nogil:
    cdef Index capacity = max(needed, buffer.capacity + buffer.capacity // 2)
    cdef bint on_stack = buffer.data == buffer.stack
    cdef Byte* data = <Byte*>(malloc(capacity) if on_stack else realloc(buffer.data, capacity))
    if data == NULL:
        raise MemoryError
    if on_stack:
        memcpy(data, buffer.stack, buffer.size)
    buffer.data = data
    buffer.capacity = capacity

cdef inline int reserve(Buffer buffer, Index count) except -1 nogil:
    if buffer.size + count > buffer.capacity:
        grow(buffer, buffer.size + count)

cdef inline int append(Buffer buffer, Bytes src, Index start, Index end) except -1 nogil:
    reserve(buffer, end - start)
    memcpy(buffer.data + buffer.size, src + start, end - start)
    buffer.size += end - start

cdef inline int append_byte(Buffer buffer, Byte byte) except -1 nogil:
    reserve(buffer, 1)
    buffer.data[buffer.size] = byte
    buffer.size += 1

cdef inline void open_parser(Parser parser) noexcept nogil:
    open_buffer(parser.out)
    parser.has_base = parser.authority_only = False
    parser.watched = parser.fault = 0

cdef inline void copy_record(Record target, Record source) noexcept nogil:
    target[0] = source[0]
