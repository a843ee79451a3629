"""Network cameras' addresses. Any part but the scheme, host and port may be a secret, and is never shown."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, urlsplit

from gesture_solitaire.errors import UserError

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}

_AUTHORITY = re.compile(r"([^/?#]*@)?([\w.-]+|\[[\w:.%]+\])(:\d{1,5})?(?=[/?#]|$)")
_SCHEME = re.compile(r"\w*:?//|\w+:/(?!\d)|(https?|rtsps?)\W", re.IGNORECASE)
_ADDRESS = re.compile(
    r"""
    :/ | ^// | (:.*|\S)@\S | \w=          # a scheme, a login or a query
    | ^(\S+:\d+|\S+\.\w+|localhost)[/?\#] # a host, and then a path
    | ^(?![\da-f]{4}:[\da-f]{4}$)         # one word with a separator, but no USB id or device path
      [^\s/\\] \S* [:/?\#] \S* $
    | ^\d+(\.\d+){3}$
    """,
    re.VERBOSE,
)


def is_address(text: str) -> bool:
    """As opposed to a camera's name. A mistyped address counts too, so that no message repeats it."""
    return bool(_ADDRESS.search(text.strip()))


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    server: tuple[str, int] = field(repr=False)
    label: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Phones' apps often show their address without `http://`, so it may be left out."""
        text = text.strip()
        scheme, _, rest = (text if _SCHEME.match(text) else f"http://{text}").partition("://")
        scheme = scheme.lower()
        credentials, place = _split_credentials(rest)
        url = f"{scheme}://{quote(credentials, safe=':%')}{'@' if credentials else ''}{place}"
        try:
            parts, usual_port = urlsplit(url), PORTS[scheme]
            server = (parts.hostname or "", parts.port or usual_port)
            usable = bool(_AUTHORITY.match(place) and server[0].encode("idna"))
        except ValueError, KeyError:
            usable = False
        if not usable:
            raise UserError(
                "The camera's address should look like http://192.168.1.20:8080/video "
                "or rtsp://user:password@192.168.1.20/live."
            )
        # With an @ after a slash, what looks like the host may itself be part of a password.
        host_is_certain = not re.search(r"[/?#].*@", rest)
        return cls(url, server, f"{scheme}://{parts.netloc.rpartition('@')[2] if host_is_certain else '...'}")


def _split_credentials(rest: str) -> tuple[str, str]:
    """`user:password` and `host/path`, although people type @, /, ? and # in secrets unescaped.

    A wrong guess would send one half of a secret to a host named by the other.
    """
    credentials, _, place = rest.rpartition("@")
    standard = _AUTHORITY.match(rest)
    if not standard:
        return credentials, place
    as_standard = (standard[1] or "")[:-1], rest[standard.start(2) :]
    after_host = credentials[standard.end() :]
    if "@" not in rest[standard.end() :] or ":" not in standard[0] or "=" in after_host:
        return as_standard
    # As in `me:12/34@host` and `host:8080/p@ss`: the likelier host wins.
    first, last = (_host_likeness(text) for text in (standard[2], re.split("[:/?#]", place)[0]))
    if first == last:
        raise UserError(
            "The camera's address can be read in two ways. Write @ as %40 in a path, or / as %2F in a login."
        )
    return as_standard if first > last else (credentials, place)


def _host_likeness(text: str) -> int:
    return 2 if re.fullmatch(r"\d+(\.\d+){3}|localhost|\[.*", text) else int("." in text)
