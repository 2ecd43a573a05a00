"""The stated limits, in one place for the engine, `status` and the docs."""

MB = 2**20

DEFAULT_MAX_BYTES = 5 * MB
MAX_BYTES = 50 * MB
MAX_DOCUMENT_BYTES = 50 * MB
MAX_TEXT_BYTES = 10 * MB
HEAD_BYTES = 4096
"""The start of a body, from which its kind is told."""
MAX_UNPACKED_BYTES = 128 * MB
MAX_NESTING = 4
"""Of files inside files, such as a document in gzip in a mail."""
MAX_ATTACHMENTS = 100
MAX_SHEET_CELLS = 250_000
MAX_PDF_STREAM_BYTES = 32 * MB
MAX_PDF_PAGES = 5000
LONG_PDF_PAGES = 50
"""Of a longer PDF, only the part that a call needs is converted."""
MAX_PICTURE_PIXELS = 80_000_000
MAX_OCR_PIXELS = 12_000_000
"""A larger page or picture is scaled down to this."""

DEFAULT_TIMEOUT_SECS = 15
MAX_TIMEOUT_SECS = 120
MAX_WAIT_SECS = 60
MAX_AGE_SECS = 365 * 86_400
MAX_QUEUE_SECS = 300
"""How long a call may wait for its turn with us, on top of its own time."""

MAX_URL_CHARS = 32_768
MAX_REDIRECTS = 10
MAX_ATTEMPTS = 3

BREAKER_FAILURES = 5
BREAKER_OPEN_SECS = 30

QUERY_CHARS = 4000
MAX_QUERY_CHARS = 1000

MAX_MAP_REQUESTS = 30
MAX_MAP_BYTES = 100 * MB
MAX_MAP_LINKS = 200_000

COPY_SECS = 600
COPIES_BYTES = 64 * MB
MEMORY_CACHE_MB = 64
DISK_CACHE_MB = 1024
WORKER_MEMORY_BYTES = 2048 * MB
WORKER_RETIRE_BYTES = 500 * MB
PIPE_BUFFER_BYTES = MB // 2
"""Most messages to and from a worker then go in one write, which wakes the other side once."""

MAX_OPEN_PAGES = 8
MAX_RENDER_REQUESTS = 500
MAX_RENDER_BYTES = 50 * MB
MAX_RESOURCE_BYTES = 20 * MB
RENDER_HEAP_BYTES = 512 * MB
BROWSER_IDLE_SECS = 60


def summary() -> dict[str, int]:
    return {
        "default_max_bytes": DEFAULT_MAX_BYTES,
        "max_bytes": MAX_BYTES,
        "max_document_bytes": MAX_DOCUMENT_BYTES,
        "max_text_bytes": MAX_TEXT_BYTES,
        "max_pdf_pages": MAX_PDF_PAGES,
        "max_unpacked_bytes": MAX_UNPACKED_BYTES,
        "default_timeout_secs": DEFAULT_TIMEOUT_SECS,
        "max_timeout_secs": MAX_TIMEOUT_SECS,
        "max_redirects": MAX_REDIRECTS,
        "max_attempts": MAX_ATTEMPTS,
        "breaker_failures": BREAKER_FAILURES,
        "breaker_open_secs": BREAKER_OPEN_SECS,
        "max_open_pages": MAX_OPEN_PAGES,
        "max_render_requests": MAX_RENDER_REQUESTS,
        "max_render_bytes": MAX_RENDER_BYTES,
    }
