"""A real web server on loopback, whose answers each test scripts and whose visitors it records."""

import socket
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SENTENCE = "The gauge at the harbour is read twice a day, at high and at low water."


def article(heading="Tides", text=SENTENCE):
    return f"<!doctype html><meta charset=utf-8><title>{heading} | Harbour</title><h1>{heading}</h1><p>{text}</p>"


@dataclass
class Seen:
    method: str
    path: str
    headers: Message
    body: bytes


class Visit(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        self.server.connections += 1
        super().setup()

    def handle(self):
        with suppress(OSError):
            super().handle()

    def dispatch(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.seen.append(Seen(self.command, self.path, self.headers, body))
        answers = self.server.routes.get(self.path) or self.server.routes.get(self.path.partition("?")[0])
        answer = (answers.pop(0) if len(answers) > 1 else answers[0]) if answers else reply("Not here", status=404)
        answer(self)

    do_GET = do_POST = do_PUT = do_DELETE = do_HEAD = do_PATCH = do_OPTIONS = do_CONNECT = dispatch

    def log_message(self, *args):
        pass


def reply(body=b"", content_type="text/html", status=200, headers=()):
    """An answer. `headers` is a dict, or pairs if a name repeats."""
    data = body.encode() if isinstance(body, str) else body
    pairs = [("Content-Type", content_type)] if content_type else []
    pairs += [("Content-Length", len(data)), *(headers.items() if isinstance(headers, dict) else headers)]

    def answer(visit):
        lines = "".join(f"{name}: {value}\r\n" for name, value in pairs)
        head = f"HTTP/1.1 {status} X\r\n{lines}\r\n".encode()
        visit.wfile.write(head if visit.command == "HEAD" else head + data)

    return answer


def redirect(location, status=302, headers=None):
    return reply(status=status, headers={"Location": location, **(headers or {})})


def raw(data):
    """These bytes, and then the connection closes."""

    def answer(visit):
        visit.wfile.write(data)
        visit.close_connection = True

    return answer


def reset(visit):
    visit.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    visit.rfile.close()
    visit.connection.close()
    visit.close_connection = True


def drip(visit):
    """A body that never ends. `hung_up` is set when the visitor leaves."""
    visit.close_connection = True
    try:
        visit.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")
        while not visit.server.stopping.wait(0.02):
            visit.wfile.write(b"x")
    except OSError:
        visit.server.hung_up.set()


def held(release, answer):
    """`answer`, once the event `release` is set."""

    def wait_and_answer(visit):
        release.wait(60)
        answer(visit)

    return wait_and_answer


class Origin(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), Visit)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self.routes, self.seen, self.connections = {}, [], 0
        self.stopping, self.hung_up = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # the base class would look the host's name up
        self.server_address = self.socket.getsockname()

    def on(self, path, *answers):
        """Give these answers in turn, the last one for good, and return the URL. An answer is a function of a Visit."""
        self.routes[path] = list(answers)
        return self.url + path

    def page(self, path="/page", html=None, **options):
        return self.on(path, reply(html or article(), **options))

    def count(self, path):
        return sum(seen.path == path for seen in self.seen)

    def __exit__(self, *exc_info):
        self.stopping.set()
        self.shutdown()
        self.server_close()
