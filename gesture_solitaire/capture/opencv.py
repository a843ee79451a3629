"""What every use of OpenCV's video input needs first."""

import ctypes
import faulthandler
import os
import sys

import cv2

ENVIRONMENT = {
    "OPENCV_FFMPEG_LOGLEVEL": "-8",  # AV_LOG_QUIET: its messages quote addresses, passwords and all
    "OPENCV_LOG_LEVEL": "SILENT",  # on Windows, FFmpeg is a plug-in with a logger of its own
}


def prepare() -> None:
    for name, value in ENVIRONMENT.items():
        _set_variable(name, value)
    cv2.utils.logging.setLogLevel(0)


def bypass_proxy() -> None:
    """Or FFmpeg hands a camera's address to whatever `http_proxy` names. It may be sent on to any host."""
    _set_variable("no_proxy", "*")


def _set_variable(name: str, value: str) -> None:
    os.environ[name] = value
    if sys.platform == "win32":  # the FFmpeg plug-in uses the old C library, which has its own copy
        ctypes.cdll.msvcrt._wputenv_s(name, value)


def has_ffmpeg() -> bool:
    """The wheel for Windows on Arm, and 5.0 for Intel Macs, are built without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)  # type: ignore[arg-type, unused-ignore]


def keep_standard_error_for_python() -> None:
    """libjpeg and the macOS back end print whatever the log level, some cameras causing a line a frame."""
    if (stream := sys.__stderr__) is sys.stderr and stream:
        stream.flush()
        sys.stderr = open(os.dup(2), "w", 1, stream.encoding, stream.errors)  # noqa: SIM115, PTH123
        if faulthandler.is_enabled():
            faulthandler.enable()
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
