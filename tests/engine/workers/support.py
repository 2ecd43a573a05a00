"""Jobs, documents and a look at the processes, for the tests of the workers."""

import time
from contextlib import suppress

import psutil


def workers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "fetchwell.engine.workers.child" in child.cmdline():
                found.append(child)
    return found


def endless_pdf():
    """Each of nine forms draws the next one ten times."""
    drawings = [f"/X{n + 1} Do " * 10 for n in range(9)] + ["0 0 m 9 9 l S"]
    names = "".join(f"/X{n} {100 + n} 0 R" for n in range(10))
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R>>",
        2: "<</Type/Pages/Count 1/Kids[3 0 R]>>",
        3: "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources 4 0 R/Contents 100 0 R>>",
        4: f"<</XObject<<{names}>>>>",
    }
    for number, drawing in enumerate(drawings, 100):
        entries = f"/Subtype/Form/BBox[0 0 612 792]/Resources 4 0 R/Length {len(drawing)}"
        objects[number] = f"<<{entries}>>stream\n{drawing}\nendstream"
    body = "".join(f"{number} 0 obj\n{entry}\nendobj\n" for number, entry in objects.items())
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def hold(size):
    kept = b"x" * size
    time.sleep(60)
    return len(kept)
