"""Phones and network cameras."""

import platform
import socket
import ssl
import time
from collections.abc import Generator, Iterator
from itertools import groupby

import cv2
import numpy as np

from gesture_solitaire.capture import opencv, packets
from gesture_solitaire.capture.address import Address
from gesture_solitaire.capture.source import State, UnavailableError
from gesture_solitaire.images import Image

# FFmpeg's own limits are 30 s. Opening is given longer than reading, as RTSP waits for a key frame.
OPEN_TIMEOUT_S = 5.0
READ_TIMEOUT_S = 3.0


class Stream:
    def __init__(self, address: str) -> None:
        """Raises UserError if it is not one."""
        self._address = Address.parse(address)
        self.label = self._address.label
        self.remembered: str | None = self._address.url

    def __repr__(self) -> str:
        return f"Stream({self.label!r})"

    def pictures(self) -> Generator[Image | None]:
        if not opencv.has_ffmpeg():
            need = "Python for x64" if platform.system() == "Windows" else "OpenCV 5.1, on macOS 15 or later"
            raise UnavailableError(
                State.MISSING, f"This OpenCV cannot read network cameras. They need {need}."
            )
        self._connect().close()  # FFmpeg does not say why it failed, so find out whether anything is there
        opencv.bypass_proxy()
        settings = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(OPEN_TIMEOUT_S * 1000)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(READ_TIMEOUT_S * 1000)),
            *packets.ONE_THREAD,
        ]
        started_s = time.monotonic()
        capture = cv2.VideoCapture(self._address.url, cv2.CAP_FFMPEG, settings)
        has_sent = False
        try:
            for picture in _decode(capture):
                has_sent = True
                yield picture
        finally:
            capture.release()
        if not has_sent:
            raise self._why_closed(time.monotonic() - started_s)

    def _connect(self) -> socket.socket:
        try:
            return socket.create_connection(self._address.server, READ_TIMEOUT_S)
        except OSError:
            message = f"{self.label} does not answer. Check that its camera app is running, on this network."
            raise UnavailableError(State.MISSING, message) from None

    def _why_closed(self, waited_s: float) -> UnavailableError:
        if waited_s >= READ_TIMEOUT_S:
            return UnavailableError(State.FROZEN, f"{self.label} sends no pictures. Restart its camera app.")
        cause = "refused to send video. Check the address and password, and close other viewers"
        scheme = self.label.partition(":")[0]
        if scheme.endswith("s"):
            advice = f"Use its {scheme[:-1]}:// address"
            try:
                with self._connect() as plain:
                    ssl.create_default_context().wrap_socket(
                        plain, server_hostname=self._address.server[0]
                    ).close()
            except ssl.SSLCertVerificationError:
                cause = f"has a certificate that this computer does not trust. {advice}"
            except OSError:
                cause = f"does not speak {scheme}. {advice}"
        return UnavailableError(State.REFUSED, f"{self.label} {cause}.")


def _decode(capture: cv2.VideoCapture) -> Iterator[Image | None]:
    """The codecs that phones send are decoded apart from the connection, so that a picture can turn."""
    codec = packets.codec_of(capture)
    if codec == packets.JPEG:
        for packet, size in packets.sized_packets(capture):
            picture = (
                cv2.imdecode(
                    np.frombuffer(packet, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
                )
                if packet
                else None
            )
            yield None if picture is None else packets.resized(picture, size)
    elif codec in packets.RESIZABLE and not capture.get(cv2.CAP_PROP_ORIENTATION_META):
        for size, run in groupby(packets.sized_packets(capture), key=lambda sized: sized[1]):
            yield from _read_all(packets.decoder(codec, (packet for packet, _ in run)), size)
    else:
        size = packets.shown_size(capture)
        yield from _read_all(capture, size[::-1] if packets.is_sideways(capture) else size)


def _read_all(capture: cv2.VideoCapture, size: packets.Size) -> Iterator[Image]:
    while (picture := capture.read()[1]) is not None:
        yield packets.resized(picture, size)
