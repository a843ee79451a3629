"""A phone camera on the loopback interface, which can stall, drop out and return."""

import base64
import contextlib
import itertools
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import cv2
import numpy as np


def numbered_picture(number, size=(320, 240)):
    """A picture whose number survives compression: see `number_of`."""
    bits = np.array([[number >> bit & 1 for bit in range(16)]], np.uint8) * 200 + 30
    return cv2.cvtColor(cv2.resize(bits, size, interpolation=cv2.INTER_NEAREST), cv2.COLOR_GRAY2BGR)


def number_of(picture):
    row = picture[picture.shape[0] // 2, :, 1]
    return sum(int(row[(2 * bit + 1) * len(row) // 32] > 128) << bit for bit in range(16))


def wait_until(condition, timeout_s=15):
    deadline_s = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.01)


class MjpegServer:
    """Serves `picture(n)` for n = 0, 1, ... at `url`, inside a `with` block. Its attributes can change."""

    def __init__(self, picture=numbered_picture, fps=30, login=None, certificate=None):
        self.picture = picture
        self.fps = fps
        self.login = login
        """The user:password to demand, if any."""
        self.certificate = certificate
        self.file = None
        """Bytes to send in place of the pictures."""
        self.stalled = False
        """Connections stay open, and nothing is sent."""
        self.sent = -1
        """The number of the last picture sent."""
        self.requested_path = None
        self.port = 0
        self._numbers = itertools.count()
        self._server = None

    @property
    def url(self):
        return f"{'https' if self.certificate else 'http'}://127.0.0.1:{self.port}/video"

    def start(self):
        """Also returns after `drop`, on the same port."""
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.camera = self
        if self.certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(self.certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def drop(self):
        """Closes the connections and stops listening."""
        server, self._server = self._server, None
        if server:
            server.shutdown()
            server.server_close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.drop()

    def _answer(self, request):
        self.requested_path = request.path
        expected = self.login and f"Basic {base64.b64encode(self.login.encode()).decode()}"
        if expected and request.headers["Authorization"] != expected:
            request.send_response(401)
            request.send_header("WWW-Authenticate", 'Basic realm="camera"')
            request.end_headers()
            return
        if self.file:
            request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + self.file)
            return
        head = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
        due_s = time.monotonic()
        while self._server is request.server:
            if not self.stalled:
                number = next(self._numbers)
                jpeg = cv2.imencode(".jpg", self.picture(number))[1].tobytes()
                part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                request.wfile.write(head + part + jpeg + b"\r\n")
                head, self.sent = b"", number
            due_s = max(due_s + 1 / self.fps, time.monotonic())
            time.sleep(max(due_s - time.monotonic(), 0))


class _Server(ThreadingTCPServer):
    """`HTTPServer` looks up its own name first, which can take half a minute on macOS."""

    allow_reuse_address = daemon_threads = True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with contextlib.suppress(ConnectionError, ssl.SSLError):
            self.server.camera._answer(self)

    def log_message(self, *arguments):
        pass
