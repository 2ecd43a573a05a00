"""Cloud metadata stays shut when private addresses are opened. Nothing here is ever dialled."""

import pytest

from fetchwell import Policy
from tests.support import fails


@pytest.mark.parametrize(
    "host",
    [
        "100.96.0.96",
        "[::ffff:100.96.0.96]",
        "[fd00:c1::a9fe:a9fe]",
        "[fd00:100::100:200]",
        "[fd00:ec2::23]",
        "169.254.169.252",
        "169.254.170.2",
        "api.metadata.cloud.ibm.com",
        "metadata.platformequinix.com",
    ],
)
def test_only_its_own_rule_opens_it(host):
    with fails("blocked_host", "cloud metadata"):
        Policy(allow_private=True, allow=["100.64.0.0/10", "fc00::/7"]).check(f"http://{host}/")
    Policy(allow=[host]).check(f"http://{host}/")


@pytest.mark.parametrize("host", ["100.96.0.97", "169.254.1.1", "[fd00:c2::1]"])
def test_other_private_addresses_open(host):
    Policy(allow_private=True).check(f"http://{host}/")
