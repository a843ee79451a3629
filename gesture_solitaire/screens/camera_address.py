"""Asking for a phone's address without ever showing a secret in it."""

import re

from gesture_solitaire.screens.text_entry import Question

USUAL_PATHS = ("/video", "/videofeed", "/live", "/mjpegfeed", "/stream")
"""Any other path may be a token."""

_PARTS = re.compile(r"(\w+:/{1,2}|(?:https?|rtsps?):$|)(.*)", re.IGNORECASE | re.DOTALL)
# Until an @ arrives, `name:1234` may be a login, unless the name is an IP address or a path follows.
_HOST = re.compile(r"\d+(\.\d+){3}(:\d*)?|[\w.-]+:\d+(?=/)|[\w.-]*:?")
# After an @, anything that is not plainly a host may be the rest of a password.
_PLAIN_HOST = re.compile(r"\d+\.\d+\.|[\w-]+(\.[\w-]+|:\d+)+/")


def disguised(typed: str) -> str:
    """Stars in place of whatever is, or may yet turn out to be, a secret."""
    parts = _PARTS.fullmatch(typed)
    assert parts
    scheme, rest = parts.groups()
    login, at, place = rest.rpartition("@")
    if at and not re.search("[/?#=]", login) and _PLAIN_HOST.match(place):
        return f"{scheme}{'*' * len(login)}@{_host_and_path(place)}"
    return scheme + ("*" * len(rest) if at else _host_and_path(rest))


def _host_and_path(place: str) -> str:
    host = _HOST.match(place)
    assert host
    path = place[host.end() :]
    is_usual = any(usual.startswith(path) for usual in USUAL_PATHS)
    return host[0] + (path if is_usual else re.sub(r"(?s)(?!^/).", "*", path))


ADDRESS = Question(
    "Use a phone",
    "Type the address of its video",
    "such as 192.168.1.20:8080/video",
    "Connect",
    (
        "1.  Install IP Webcam on Android, or IP Camera Lite on an iPhone.",
        "2.  Put the phone on the same network as this computer, and start the app's server.",
        "3.  Type the address that the app shows, followed by /video.",
        "A login goes first, as in admin:admin@192.168.1.20:8081/video.",
        "The address is remembered in a file that only you can read.",
    ),
    disguised,
)
