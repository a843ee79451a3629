"""Cameras attached to this computer: their names, and each system's way of opening them."""

import os
import platform
from collections import Counter
from dataclasses import dataclass

import cv2

from gesture_solitaire.capture.source import State, UnavailableError

_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
_SIZE = ((cv2.CAP_PROP_FRAME_WIDTH, 640), (cv2.CAP_PROP_FRAME_HEIGHT, 480))
_RATE = (cv2.CAP_PROP_FPS, 30)

# Each system's back ends, best first, with what to set and in which order. Exposure and white balance are
# left alone: they cannot be locked everywhere, and on Linux a change would outlive the game.
BACKENDS: dict[str, dict[int, tuple[tuple[int, int], ...]]] = {
    # Uncompressed video can be held to 10 frames a second (opencv/opencv#9540); one buffer halves the rate.
    "Linux": {cv2.CAP_V4L2: (_MJPG, *_SIZE, _RATE, (cv2.CAP_PROP_BUFFERSIZE, 2))},
    # DirectShow drops the format at any other change. Media Foundation takes seconds over each one
    # (opencv/opencv#26495), and starts at 640x480 anyway.
    "Windows": {cv2.CAP_DSHOW: (_RATE, *_SIZE, _MJPG), cv2.CAP_MSMF: ()},
    "Darwin": {cv2.CAP_AVFOUNDATION: (*_SIZE, _RATE)},
}


@dataclass(frozen=True)
class Device:
    index: int
    """It can change whenever a camera is plugged in."""
    name: str
    """Unique: the second camera of one model ends in "(2)"."""
    path: str


def list_cameras() -> list[Device]:
    """Opens none of them, so no light comes on."""
    return _listed_by(next(iter(_backends())))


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

    def ask_permission(self) -> None:
        if platform.system() == "Darwin":
            # Only the main thread can raise the prompt. It comes before the index is looked at, so naming
            # no real camera asks without the wait for one to start.
            cv2.VideoCapture(99, cv2.CAP_AVFOUNDATION).release()

    def open(self) -> cv2.VideoCapture:
        device = self._find(list_cameras())
        for backend, settings in _backends().items():
            # Each back end numbers the cameras in its own way.
            for index in (listed.index for listed in _listed_by(backend) if listed.name == device.name):
                capture = cv2.VideoCapture(index, backend)
                for setting in settings:
                    capture.set(*setting)
                if capture.grab():
                    self._name = device.name
                    return capture
                capture.release()
        raise _why_closed(device)

    def _find(self, devices: list[Device]) -> Device:
        if self._name:
            matches = [device for device in devices if device.name == self._name]
        elif self._wanted.isdecimal():
            matches = [device for device in devices if device.index == int(self._wanted)]
        else:
            wanted = self._wanted.casefold()
            matches = [
                device for device in devices if wanted in (device.name.casefold(), device.path.casefold())
            ]
            matches = matches or [device for device in devices if wanted in device.name.casefold()]
        if matches:
            return matches[0]
        if not self._wanted:
            raise UnavailableError(State.MISSING, "No camera was found.")
        others = f" Connected: {', '.join(device.name for device in devices)}." if devices else ""
        raise UnavailableError(State.MISSING, f"{self.label} was not found.{others}")


def _backends() -> dict[int, tuple[tuple[int, int], ...]]:
    return BACKENDS.get(platform.system(), BACKENDS["Linux"])


def _listed_by(backend: int) -> list[Device]:
    try:
        import cv2_enumerate_cameras  # on macOS this loads the Objective-C bridge, which is slow
    except ImportError:  # its DLL does not load on every Windows (lukehugh/cv2_enumerate_cameras#4)
        return [Device(index, f"Camera {index}", "") for index in range(2)]

    devices = []
    seen: Counter[str] = Counter()
    for camera in sorted(cv2_enumerate_cameras.enumerate_cameras(backend), key=lambda camera: camera.index):
        model = str(camera.name or "Camera").strip()
        seen[model] += 1
        name = model if seen[model] == 1 else f"{model} ({seen[model]})"
        devices.append(Device(camera.index, name, str(camera.path or "")))
    return devices


def _why_closed(device: Device) -> UnavailableError:
    """OpenCV gives no reason, so this is the likely one on each system."""
    busy = f"{device.name} is busy. Close the program that is using it"
    refused = f"Access to {device.name} was refused."
    match platform.system():
        case "Darwin":  # programs share cameras there
            advice = "Allow your terminal in System Settings > Privacy & Security > Camera."
            return UnavailableError(State.REFUSED, f"{refused} {advice}")
        case "Windows":
            return UnavailableError(
                State.BUSY, f"{busy}, or allow desktop apps in Settings > Privacy > Camera."
            )
        case _ if not os.access(device.path, os.R_OK | os.W_OK):
            return UnavailableError(State.REFUSED, f'{refused} Join the "video" group and log in again.')
        case _:
            return UnavailableError(State.BUSY, f"{busy}.")
