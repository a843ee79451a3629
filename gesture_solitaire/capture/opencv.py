"""What every use of OpenCV's video input needs first."""

import ctypes
import os
import signal
import sys

import cv2


def silence() -> None:
    """OpenCV and FFmpeg write straight to the terminal, and quote addresses with their passwords."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # AV_LOG_QUIET
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"  # on Windows, FFmpeg is a plug-in with a logger of its own
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # OpenCV 4.12 keeps it at the top level


def has_ffmpeg() -> bool:
    """Some wheels for Intel Macs are built without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)  # type: ignore[arg-type, unused-ignore]


def allow_exit_during_read() -> None:
    """Call at exit while a thread still waits inside OpenCV, where nothing can interrupt it.

    Should that wait end while Python shuts down, Python ends the thread, and on Linux doing so under
    OpenCV's C++ makes the thread complain and abort the process. This hides the complaint and parks the
    thread instead, so that the exit status stays the program's own.
    """
    if sys.platform == "linux":
        sys.stderr.flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        libc = ctypes.CDLL(None)
        libc.signal(signal.SIGABRT, libc.pause)
