"""Phones and network cameras. Their addresses may hold passwords, which only FFmpeg is given."""

import re
import socket
import time
from urllib.parse import quote, urlsplit

import cv2

from gesture_solitaire.capture import opencv
from gesture_solitaire.capture.source import State, UnavailableError
from gesture_solitaire.errors import UserError

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
# FFmpeg's own limits are 30 s. Opening is given longer than reading, as RTSP waits for a key frame.
OPEN_TIMEOUT_S = 5.0
READ_TIMEOUT_S = 3.0

_AUTHORITY = re.compile(r"([^/?#]*@)?([\w.-]+|\[[\w:.%]+\])(:\d{1,5})?(?=[/?#]|$)")


class Stream:
    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        scheme = scheme.lower()
        credentials, place = _split_credentials(rest)
        self._url = f"{scheme}://{quote(credentials, safe=':%')}{'@' if credentials else ''}{place}"
        try:
            parts = urlsplit(self._url)
            self._server = (parts.hostname, parts.port or PORTS[scheme])
            usable = bool(_AUTHORITY.match(place) and (parts.hostname or "").encode("idna"))
        except ValueError, KeyError:
            usable = False
        if not usable:
            raise UserError(
                "The camera's address should look like http://192.168.1.20:8080/video "
                "or rtsp://user:password@192.168.1.20/live."
            )
        # Cameras take passwords in the path and the query too, so those are never shown. With an @ after
        # a slash, what looks like the host may itself be part of a password.
        host_is_certain = not re.search(r"[/?#].*@", rest)
        self.label = f"{scheme}://{parts.netloc.rpartition('@')[2] if host_is_certain else '...'}"
        self.remembered = None if re.search("[@=]", rest) else self._url

    def __repr__(self) -> str:
        return f"Stream({self.label!r})"

    def ask_permission(self) -> None:
        """None is needed."""

    def open(self) -> cv2.VideoCapture:
        if not opencv.has_ffmpeg():
            raise UnavailableError(State.MISSING, "This OpenCV cannot read network cameras: use 4.12 or 5.1.")
        self._knock()
        settings = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: int(OPEN_TIMEOUT_S * 1000),
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: int(READ_TIMEOUT_S * 1000),
            cv2.CAP_PROP_N_THREADS: 1,  # each further decoding thread holds back one frame
        }
        started_s = time.monotonic()
        capture = cv2.VideoCapture(self._url, cv2.CAP_FFMPEG, [n for pair in settings.items() for n in pair])
        if capture.grab():
            return capture
        capture.release()
        if time.monotonic() - started_s >= READ_TIMEOUT_S:
            raise UnavailableError(State.FROZEN, f"{self.label} sends no pictures. Restart its camera app.")
        raise UnavailableError(
            State.REFUSED,
            f"{self.label} refused to send video. Check the address and password, and close other viewers.",
        )

    def _knock(self) -> None:
        """FFmpeg does not say why it failed, so find out first whether anything is there."""
        try:
            socket.create_connection(self._server, READ_TIMEOUT_S).close()
        except OSError:
            message = f"{self.label} does not answer. Check that its camera app is running, on this network."
            raise UnavailableError(State.MISSING, message) from None


def _split_credentials(rest: str) -> tuple[str, str]:
    """`user:password` and `host/path`, although people type @, /, ? and # in passwords unescaped."""
    credentials, _, place = rest.rpartition("@")
    standard = _AUTHORITY.match(rest)
    if standard and (":" not in standard[0] or "=" in credentials[standard.end() :]):
        # The last @ may belong to the path or the query, as in `host/video?password=p@ss`.
        return (standard[1] or "")[:-1], rest[standard.start(2) :]
    return credentials, place
