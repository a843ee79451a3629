"""Cameras attached to this computer: which there are, and each system's way of opening them."""

import os
import platform
import re
import struct
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
lazy import fcntl

import cv2
lazy import AVFoundation  # type: ignore[import-not-found, import-untyped, unused-ignore]
lazy import cv2_enumerate_cameras

from gesture_solitaire.capture.source import State, UnavailableError
from gesture_solitaire.images import Image

FIRST_PICTURE_S = 10.0
TIME_OUT_S = 0.5
"""A grab that fails sooner than this has lost the camera. Each back end waits 1 s or more for a slow one."""

_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
_SIZE = ((cv2.CAP_PROP_FRAME_WIDTH, 640), (cv2.CAP_PROP_FRAME_HEIGHT, 480))
_RATE = (cv2.CAP_PROP_FPS, 30)


@dataclass(frozen=True)
class Backend:
    """Exposure and white balance are left alone: on Linux a change would outlive the game."""

    api: int
    at_opening: tuple[tuple[int, int], ...] = ()
    after_opening: tuple[tuple[int, int], ...] = ()


# Each system's back ends, best first.
BACKENDS = {
    # Uncompressed video can be held to 10 frames a second (opencv/opencv#9540); one buffer halves the rate.
    "Linux": [Backend(cv2.CAP_V4L2, after_opening=(_MJPG, *_SIZE, _RATE, (cv2.CAP_PROP_BUFFERSIZE, 2)))],
    # DirectShow starts the camera again at each `set`, and takes no rate at opening. Media Foundation takes
    # seconds over each (opencv/opencv#26495), and starts at 640x480 anyway.
    "Windows": [Backend(cv2.CAP_DSHOW, at_opening=(*_SIZE, _MJPG)), Backend(cv2.CAP_MSMF)],
    "Darwin": [Backend(cv2.CAP_AVFOUNDATION, after_opening=(*_SIZE, _RATE))],
}

# DirectShow's table of devices has no lock: it crashes if two threads open or close at once, or share one.
_opening = threading.Lock()
_in_use: defaultdict[tuple[int, int], threading.Lock] = defaultdict(threading.Lock)

# Linux cuts names at 31 letters, which leaves "Integrated Camera: Integrated I".
_INFRARED_NAME = re.compile(r"\bIR\b|_IR(\b|_)|(?i:infra-?red)|: Integrated I$")
_INTEL_RAW_NAME = re.compile(r"\bipu\d", re.IGNORECASE)
# From linux/videodev2.h.
_VIDIOC_QUERYCAP, _VIDIOC_ENUM_FMT, _CAP_IO_MC = 0x80685600, 0xC0405602, 0x20000000
_GREY_FORMAT = re.compile(rb"GREY|Y\d.*|Z16 ", re.DOTALL)
# AVAuthorizationStatus.
_NOT_ASKED, _ALLOWED = 0, 3


@dataclass(frozen=True)
class CameraInfo:
    index: int
    """It can change whenever a camera is plugged in."""
    name: str
    """Unique: the second camera of one model ends in "(2)"."""
    path: str


def list_cameras() -> list[CameraInfo]:
    """Infrared cameras come last. None is started, so no light comes on."""
    return _listed_by(_backends()[0])


class Webcam:
    """The camera with this index, name, part of a name or path; the first one if the text is empty."""

    def __init__(self, wanted: str = "") -> None:
        self._wanted = wanted
        self._name: str | None = None  # fixed once it has worked, so that no other camera takes its place

    @property
    def label(self) -> str:
        return (
            self._name or (f"Camera {self._wanted}" if self._wanted.isdecimal() else self._wanted) or "Camera"
        )

    @property
    def remembered(self) -> str | None:
        return self._name

    def pictures(self) -> Generator[Image | None]:
        camera = self._find(list_cameras())
        if platform.system() == "Darwin":
            _check_macos_permission(camera)
        was_silent = False
        for backend in _backends():
            # Each back end numbers the cameras in its own way.
            for index in (listed.index for listed in _listed_by(backend) if listed.name == camera.name):
                in_use = _in_use[backend.api, index]
                while not in_use.acquire(timeout=0.1):  # an earlier `Camera` is still letting go of it
                    yield None
                try:
                    with closing(_read(backend, index)) as pictures:
                        started_s = None
                        for picture in pictures:
                            if picture is not None:
                                self._name = camera.name
                                yield from chain([picture], pictures)
                                return
                            started_s = started_s or time.monotonic()
                            if time.monotonic() - started_s > FIRST_PICTURE_S:
                                was_silent = True
                                break
                            yield None
                finally:
                    in_use.release()
        raise _why_closed(camera, was_silent)

    def _find(self, cameras: list[CameraInfo]) -> CameraInfo:
        if self._name:
            matches = [camera for camera in cameras if camera.name == self._name]
        elif self._wanted.isdecimal():
            matches = [camera for camera in cameras if camera.index == int(self._wanted)]
        else:
            wanted = self._wanted.casefold()
            matches = [
                each for each in cameras if wanted and wanted in (each.name.casefold(), each.path.casefold())
            ]
            matches = matches or [camera for camera in cameras if wanted in camera.name.casefold()]
        if matches:
            return matches[0]
        if not self._wanted:
            raise UnavailableError(State.MISSING, "No camera was found.")
        others = f" Connected: {', '.join(camera.name for camera in cameras)}." if cameras else ""
        raise UnavailableError(State.MISSING, f"{self.label} was not found.{others}")


def _read(backend: Backend, index: int) -> Generator[Image | None]:
    """`grab` and `retrieve` are called apart, since `read` passes off unfilled memory as a picture."""
    with _opening:
        capture = cv2.VideoCapture(index, backend.api, list(chain(*backend.at_opening)))
    try:
        for setting in backend.after_opening:
            capture.set(*setting)
        yield None
        while True:
            started_s = time.monotonic()
            if capture.grab():
                yield _retrieve(capture)
            elif time.monotonic() - started_s > TIME_OUT_S:
                yield None
            else:
                return
    finally:
        with _opening:
            capture.release()


def _retrieve(capture: cv2.VideoCapture) -> Image | None:
    with suppress(cv2.error):  # an empty MJPEG frame raises, and the next is fine
        is_filled, picture = capture.retrieve()
        if is_filled and picture is not None:
            return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return None


def _backends() -> list[Backend]:
    return BACKENDS.get(platform.system(), BACKENDS["Linux"])


def _listed_by(backend: Backend) -> list[CameraInfo]:
    try:
        found = [
            (each.index, each.name, each.path)
            for each in cv2_enumerate_cameras.enumerate_cameras(backend.api)
        ]
    except ImportError:  # it has no build for Windows on Arm. OpenCV's own list lacks the paths.
        listed = cv2.videoio_registry.enumerateDevices(backend.api)
        found = [(each.cam_idx, each.cam_name, "") for each in listed]
    colour: list[CameraInfo] = []
    infrared: list[CameraInfo] = []
    seen: Counter[str] = Counter()
    for index, name, path in sorted(found):
        model, path = str(name or "Camera").strip(), str(path or "")
        is_raw, is_grey = _ask_driver(path)
        if not (is_raw or _INTEL_RAW_NAME.search(model)):  # the name serves where the node is closed to us
            seen[model] += 1
            camera = CameraInfo(index, model if seen[model] == 1 else f"{model} ({seen[model]})", path)
            (infrared if is_grey or _INFRARED_NAME.search(model) else colour).append(camera)
    return colour + infrared


def _ask_driver(path: str) -> tuple[bool, bool]:
    """On Linux, whether a node is a raw one, which gives no picture by itself, and whether it is all grey."""
    is_raw, formats = False, list[bytes]()
    if sys.platform == "linux":
        with suppress(OSError), open(path, "rb", buffering=0) as node:  # noqa: PTH123
            (capabilities,) = struct.unpack_from("I", fcntl.ioctl(node, _VIDIOC_QUERYCAP, bytes(104)), 88)
            is_raw = bool(capabilities & _CAP_IO_MC)
            while not is_raw:  # until the driver has no more, and raises
                formats.append(
                    fcntl.ioctl(node, _VIDIOC_ENUM_FMT, struct.pack("II56x", len(formats), 1))[44:48]
                )
    return is_raw, bool(formats) and all(map(_GREY_FORMAT.fullmatch, formats))


def _check_macos_permission(camera: CameraInfo) -> None:
    """OpenCV would ask and then fail without waiting, and never say whether permission was the cause."""
    status = AVFoundation.AVCaptureDevice.authorizationStatusForMediaType_(AVFoundation.AVMediaTypeVideo)
    if status == _NOT_ASKED:
        _ask_macos_permission()
        raise UnavailableError(
            State.CONNECTING, "macOS is asking whether to allow the camera. Answer it there."
        )
    if status != _ALLOWED:
        advice = "Allow your terminal in System Settings > Privacy & Security > Camera."
        raise UnavailableError(State.REFUSED, f"Access to {camera.name} was refused. {advice}")


@cache
def _ask_macos_permission() -> None:
    ask = AVFoundation.AVCaptureDevice.requestAccessForMediaType_completionHandler_
    ask(AVFoundation.AVMediaTypeVideo, lambda _: None)


def _why_closed(camera: CameraInfo, was_silent: bool) -> UnavailableError:
    """OpenCV gives no reason, so this is the likely one on each system."""
    name, system = camera.name, platform.system()
    if was_silent:
        advice = "Open its cover or the laptop's lid, close other programs that use it, or plug it in again."
        return UnavailableError(State.FROZEN, f"{name} sends no pictures. {advice}")
    if system == "Darwin":  # programs share cameras there
        return UnavailableError(State.BUSY, f"{name} would not start. Plug it in again, or choose another.")
    if system == "Linux" and not os.access(camera.path, os.R_OK | os.W_OK):
        advice = 'Join the "video" group and log in again.'
        return UnavailableError(State.REFUSED, f"Access to {name} was refused. {advice}")
    privacy = ", or allow desktop apps in Settings > Privacy > Camera" if system == "Windows" else ""
    return UnavailableError(State.BUSY, f"{name} is busy. Close the program that is using it{privacy}.")
