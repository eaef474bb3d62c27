# Memory for the engine, straight from the operating system.
#
# It starts as zeros, and at the start of a page, so no vector lies across two lines of the cache.
# It also goes back to the system when it is freed: malloc would keep a table for each thread.

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


cdef inline object new_memory(size_t size):
    """Return an object that owns `size` bytes, which last for as long as the object does."""
    import mmap  # a .pxd file can import only inside a function
    from contextlib import suppress

    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return mmap.mmap(-1, size)
    # Linux can use pages of 2 MB, so that far fewer of them must be handed out and looked up.
    memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    with suppress(OSError):  # a kernel may be built without them
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


cdef inline void *address_of(object memory) except NULL:
    """Return the address of the first byte of what `new_memory` returned."""
    cdef Py_buffer view
    PyObject_GetBuffer(memory, &view, PyBUF_WRITABLE)
    cdef void *address = view.buf
    PyBuffer_Release(&view)
    return address
