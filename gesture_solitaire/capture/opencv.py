"""What every use of OpenCV's video input needs first."""

import os

import cv2


def silence() -> None:
    """OpenCV and FFmpeg write straight to the terminal, and quote addresses with their passwords."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # AV_LOG_QUIET
    os.environ["OPENCV_LOG_LEVEL"] = "SILENT"  # on Windows, FFmpeg is a plug-in with a logger of its own
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def has_ffmpeg() -> bool:
    """Some wheels for Intel Macs are built without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)
