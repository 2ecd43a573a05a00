"""What passes between the pool and a worker: READY once, then pickles with their length in front."""

import pickle
import struct

READY = b"\0ready\0"
HEADER = struct.Struct("!Q")


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(data)) + data
