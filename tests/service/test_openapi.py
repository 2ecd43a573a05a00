import os
import random
import subprocess
import sys

from tests.origin import Origin


def test_schemathesis_finds_no_fault(start_service, tmp_path):
    # The one address that the service may reach is picked afresh, so that no generated URL can name another port on it.
    host = f"127.{random.randint(1, 254)}.{random.randint(1, 254)}.9" if sys.platform == "linux" else "127.0.0.1"
    with Origin(host) as origin:
        caller = start_service(only=(host,)).caller()
        document = caller.service.get("/openapi.json").text
        (tmp_path / "openapi.json").write_text(document.replace("https://example.com", origin.page()))
        # A generated timeout of one millisecond is rightly answered with 504.
        statuses = '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "504"]'
        (tmp_path / "schemathesis.toml").write_text(statuses)
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--url", caller.service.url),
            *("--header", f"Authorization: Bearer {caller.key}", "--phases", "examples,coverage,fuzzing"),
            # Any string fits the schema of `url`, and most are rightly answered with invalid_url.
            *("--checks", "all", "--exclude-checks", "positive_data_acceptance"),
            *("--max-examples", "25", "--seed", "1", "--suppress-health-check", "all", "--no-color"),
        ]
        result = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 11" in result.stdout
    assert caller.billed >= 5
