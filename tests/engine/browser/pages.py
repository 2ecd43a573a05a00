"""Script shells, and the answers that they need."""

from base64 import b64encode
from hashlib import sha1

from tests.origin import SENTENCE, reply


def shell(script, head=""):
    """An empty page that runs `script` as a module. There, `show(text)` gives the page an article that ends in it."""
    return f"""<!doctype html><meta charset=utf-8><title>Harbour</title>{head}<div id=app></div>
<script>show = (text) => {{ app.innerHTML = `<h1>Tides</h1><p>{SENTENCE}</p><p id=last>${{text}}</p>` }}</script>
<script type=module>{script}</script>"""


def code(text, **headers):
    return reply(text, "text/javascript", headers={name.replace("_", "-"): value for name, value in headers.items()})


def echo_header(name):
    return lambda visit: reply(visit.headers.get(name, "nothing"), "text/plain")(visit)


def echo_socket(visit):
    """A WebSocket that sends one short message back."""
    key = visit.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    head = "HTTP/1.1 101 X\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    if protocols := visit.headers["sec-websocket-protocol"]:
        head += f"Sec-WebSocket-Protocol: {protocols.split(',')[-1].strip()}\r\n"
    visit.wfile.write(f"{head}Sec-WebSocket-Accept: {b64encode(sha1(key.encode()).digest()).decode()}\r\n\r\n".encode())
    visit.close_connection = True
    if start := visit.rfile.read(6):
        message = bytes(byte ^ start[2 + i % 4] for i, byte in enumerate(visit.rfile.read(start[1] & 127)))
        visit.wfile.write(bytes([start[0], len(message)]) + message)
        visit.rfile.read(1)
