"""Asking for a phone's address without ever showing its password."""

import re

from gesture_solitaire.capture.stream import Stream
from gesture_solitaire.screens.text_entry import Question

_PARTS = re.compile(r"(\w+:/{1,2}|(?:https?|rtsps?):$|)(.*)", re.IGNORECASE | re.DOTALL)
# Until an @ arrives, `name:1234` may be a login, unless the name is an IP address or a path follows.
_HOST_AND_PORT = re.compile(r"\d+(\.\d+){3}:\d*$|[\w.-]+:\d+/")
_PLACE = re.compile(r"\d+\.\d+\.|[\w-]+(\.[\w-]+|:\d+)+/")


def disguised(typed: str) -> str:
    """Stars in place of whatever is, or may yet turn out to be, a password."""
    parts = _PARTS.fullmatch(typed)
    assert parts
    scheme, rest = parts.groups()
    login, at, place = rest.rpartition("@")
    if not at:
        return scheme + _starred_after("=" if _HOST_AND_PORT.match(rest) else ":=", rest)
    is_place = "=" not in login and _PLACE.match(place)  # or else the @ may be part of a password
    place = _starred_after("=", place) if is_place else "*" * len(place)
    return f"{scheme}{_starred_after(':=', login)}@{place}"


def stream_at(typed: str) -> Stream:
    """Raises UserError if it is not an address. Phones' apps often show theirs without `http://`."""
    typed = typed.strip()
    return Stream(typed if ":/" in typed else f"http://{typed}")


def _starred_after(marks: str, text: str) -> str:
    return re.sub(f"(?s)(?<=[{marks}]).+", lambda secret: "*" * len(secret[0]), text)


ADDRESS = Question(
    "Use a phone",
    "Type the address of its video",
    "such as 192.168.1.20:8080/video",
    "Connect",
    (
        "1.  Install an app that serves the phone's camera over http (MJPEG) or rtsp.",
        "2.  Put the phone on the same network as this computer, and start the app.",
        "3.  Copy the address of the video itself. It often ends in /video.",
        "A password goes in it as user:password@host. Such an address is not remembered.",
    ),
    disguised,
)
