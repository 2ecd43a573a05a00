"""PDF's oldest encryption, 40-bit RC4, with an empty password: what a file has that only forbids printing."""

import re
from hashlib import md5

_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
_OWNER, _PERMISSIONS, _ID = bytes(32), -4, b"\1"
_KEY = md5(_PADDING + _OWNER + _PERMISSIONS.to_bytes(4, "little", signed=True) + _ID).digest()[:5]


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    output, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        output.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(output)


NO_PASSWORD = (
    f"/Encrypt << /Filter /Standard /V 1 /R 2 /P {_PERMISSIONS} /O <{_OWNER.hex()}>"
    f" /U <{_rc4(_KEY, _PADDING).hex()}> >> /ID [<{_ID.hex()}> <{_ID.hex()}>]"
)


def encrypt(data):
    """The streams of a file that has NO_PASSWORD in its trailer."""

    def encrypted(stream):
        key = md5(_KEY + int(stream[2]).to_bytes(3, "little") + bytes(2)).digest()[:10]
        return stream[1] + _rc4(key, stream[3])

    return re.sub(rb"(?s)((\d+) 0 obj\n[^\n]*\nstream\n)(.*?)(?=\nendstream)", encrypted, data)
