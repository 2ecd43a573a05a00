"""OCR is turned on and off in each door."""

import base64
import subprocess
import sys

import pytest

from fetchwell import Client, Policy
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import needs_worker
from tests.convert.ocr.scans import PATIENT, TEXT, drawn, saved, scan
from tests.origin import reply
from tests.service.harness import on_thread
from tests.support import FETCHWELL, environment, fails
from tests.tools.hosts import Host, call, text_of


@pytest.fixture
def url(origin):
    return origin.on("/scan.pdf", reply(scan(), "application/pdf"))


def test_a_client_can_turn_it_off(url):
    with Client(policy=Policy(only=["127.0.0.1"]), ocr=False) as client, fails("no_content", "OCR is turned off"):
        assert client.status()["optional"]["ocr"] is False
        client.read(url)


def test_pictures_are_decoded_in_a_worker():
    source = Source(data=saved("PNG", drawn()))
    assert needs_worker(source, Style()) and not needs_worker(source, Style(ocr=False))


@pytest.mark.parametrize("command", ["read", "extract"])
@pytest.mark.parametrize(("flags", "variables"), [(["--no-ocr"], {}), ([], {"FETCHWELL_OCR": "off"})])
def test_the_command_line_can_turn_it_off(url, command, flags, variables):
    what = ["--only", "127.0.0.1", url] if command == "read" else ["-"]
    arguments = [*FETCHWELL, command, *flags, *what]
    run = subprocess.run(arguments, input=scan(), capture_output=True, env=environment() | variables)
    assert run.returncode and b"OCR is turned off" in run.stderr


def test_mcp_reads_scans_and_attaches_the_pictures_that_a_model_can_see(origin, url):
    png, tiff = (saved(kind, drawn()) for kind in ("PNG", "TIFF"))
    with Host("mcp") as host:
        shown = host.ask(call("read_url", url=origin.on("/png", reply(png, "image/png"))))["result"]
        assert base64.b64decode(shown["content"][1]["data"]) == png
        for address in (url, origin.on("/tiff", reply(tiff, "image/tiff"))):
            assert TEXT in text_of(host.ask(call("read_url", url=address, **PATIENT)))


@pytest.mark.parametrize(("settings", "answer"), [({}, "OCR is turned off"), ({"ocr": True}, TEXT)])
def test_the_service_has_it_off_until_its_operator_turns_it_on(tmp_path, url, settings, answer):
    with on_thread(tmp_path / "service.db", **settings) as service:
        assert answer in service.caller().fetch(url).text


def test_the_engine_neither_reports_home_nor_loads_the_code_that_downloads():
    program = (
        "import os, sys; from fetchwell.convert.ocr.networks import orienter; orienter();"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'rapidocr' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], env=environment()).split() == [b"1", b"False"]
