import gzip
import random
import tracemalloc
import zlib

import brotli
import pytest

from fetchwell.net.codings import Decoder, zstd
from tests.origin import reply
from tests.support import fails

TEXT = b"high water, low water\n" * 50_000
PACKERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": lambda data: brotli.compress(data, quality=2),
    "zstd": zstd.compress,
}


def coded(body, coding):
    return reply(body, "text/plain", headers={"Content-Encoding": coding})


@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        *PACKERS.items(),
        ("X-GZIP", gzip.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("gzip, br", lambda data: PACKERS["br"](gzip.compress(data))),
        ("gzip", lambda data: gzip.compress(data) + b"\n<!-- cached -->"),
        ("gzip", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:])),
        ("zstd", lambda data: zstd.compress(data[:9]) + zstd.compress(data[9:])),
        ("utf-8", bytes),
    ],
)
def test_codings_are_undone(origin, client, coding, pack):
    assert client.fetch(origin.on("/", coded(pack(TEXT), coding))).body == TEXT


@pytest.mark.parametrize("coding", PACKERS)
def test_a_cut_stream_is_not_passed_off_as_whole(origin, client, coding):
    with fails("upstream_failed", "ended early"):
        client.fetch(origin.on("/", coded(PACKERS[coding](TEXT)[:-9], coding)), "POST")


@pytest.mark.parametrize("coding", PACKERS)
def test_nothing_compressed_is_an_empty_body(origin, client, coding):
    url = origin.on("/", coded(PACKERS[coding](b""), coding), coded(b"", coding))
    assert [client.fetch(url).body, client.fetch(url).body, client.fetch(url, "HEAD").body] == [b"", b"", b""]


def test_a_damaged_stream_names_the_cause(origin, client):
    with fails("upstream_failed", "cannot be decompressed"):
        client.fetch(origin.on("/", coded(b"\x1f\x8b" + b"\xff" * 99, "gzip")))


@pytest.mark.parametrize("coding", PACKERS)
def test_a_bomb_costs_little_more_than_the_cap(origin, client, coding):
    url = origin.on("/", coded(PACKERS[coding](bytes(100 * 2**20)), coding))
    tracemalloc.start()
    response = client.fetch(url)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (response.truncated, response.bytes_read) == (True, 5 * 2**20)
    assert peak < 20 * 2**20


def test_the_result_does_not_depend_on_how_the_bytes_arrive():
    rng = random.Random(2)
    for _ in range(100):
        text = rng.randbytes(rng.randrange(300)) * rng.choice([1, 3000])
        names = rng.choices(list(PACKERS), k=rng.randint(1, 2))
        data = text
        for name in names:
            data = PACKERS[name](data)
        decoder, pieces = Decoder(", ".join(names)), []
        while data:
            size = rng.choice([1, 2, 50, 5000])
            pieces += decoder.decode(data[:size])
            data = data[size:]
        assert b"".join(pieces) == text
        assert decoder.is_whole
