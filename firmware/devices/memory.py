"""Keeps the table small enough for a Pi Zero."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
LARGE = 4 * 2**20  # bytes; a whole frame is larger, and most of what sight makes of it is smaller


def keep_heap_small() -> None:
    if platform.libc_ver()[0] != "glibc":
        return
    mallopt = ctypes.CDLL(None).mallopt
    # glibc gives each thread a heap of its own, and each of the panel's would keep the room of a whole picture.
    mallopt(M_ARENA_MAX, 1)
    # Left to itself it puts frames on the heap too, where smaller things soon break up the room that they leave.
    mallopt(M_MMAP_THRESHOLD, LARGE)
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE)
