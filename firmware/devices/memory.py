"""Keeps the table small enough for a Pi Zero."""

import ctypes
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and each of the panel's would keep the room of a whole picture."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
