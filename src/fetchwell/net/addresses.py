"""What an address or a name is, as pure functions. Whatever is not known to be public is not public.

`ipaddress.is_global` will not do: its answers vary by Python version, and it passes IPv6 forms that carry a private
IPv4 address.
"""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

FAKE_IP_RANGE = ip_network("198.18.0.0/15")

# From the IANA special-purpose address registries.
_SPECIAL = [
    (ip_network(block), kind)
    for kind, blocks in {
        "a loopback address": "127.0.0.0/8 ::1/128",
        "an address for this machine": "0.0.0.0/8 ::/128",
        "a private address": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7",
        "a link-local address": "169.254.0.0/16 fe80::/10",
        "a multicast address": "224.0.0.0/4 ff00::/8",
        "a documentation address": "192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32 3fff::/20",
        "a tunnel address": "192.88.99.0/24 2002::/16",
        "a reserved address": f"192.0.0.0/24 {FAKE_IP_RANGE} 240.0.0.0/4 2001::/23 3ffe::/16",
    }.items()
    for block in blocks.split()
]
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_ENDS_IN_IPV4 = [_NAT64, *map(ip_network, ["64:ff9b:1::/48", "::ffff:0:0/96", "::ffff:0:0:0/96", "::/96"])]
_ISATAP_MARKS = (0x0000_5EFE, 0x0200_5EFE)

# A range stands where providers keep several of an instance's services side by side.
_METADATA_BLOCKS = [
    ip_network(block)
    for block in (
        "169.254.169.0/24",  # most clouds at .254, and GKE's workload identity at .252
        "169.254.170.0/24",  # AWS: credentials of ECS tasks and EKS pods
        "fd00:ec2::/32",
        "fd20:ce::254",  # Google Cloud
        "168.63.129.16",  # Azure WireServer, which IANA lists as public
        "100.100.100.200",  # Alibaba Cloud
        "fd00:100::100:200",
        "100.96.0.96",  # Volcengine and BytePlus
        "169.254.0.23",  # Tencent Cloud
        "192.0.0.192",  # Oracle Cloud
        "fd00:c1::a9fe:a9fe",
        "169.254.42.42",  # Scaleway
        "fd00:42::42",
        "fd00:a9fe:a9fe::1",  # Akamai
        "fe80::a9fe:a9fe",  # OpenStack
    )
]
METADATA_NAMES = frozenset(
    {
        "metadata",
        "metadata.goog",
        "metadata.google.internal",
        "metadata.tencentyun.com",
        "api.metadata.cloud.ibm.com",
        "metadata.exoscale.com",
        "metadata.packet.net",
        "metadata.platformequinix.com",
        "instance-data",
        "instance-data.ec2.internal",
    }
)
_LOCAL_SUFFIXES = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa")


def as_address(host: str) -> Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def forms(address: Address) -> list[Address]:
    """The address, then each IPv4 address that a translator or a tunnel would deliver it to."""
    if isinstance(address, IPv4Address):
        return [address]
    number = int(address)
    address = IPv6Address(number)  # a zone would make it unequal to the same address in our tables
    carried = [address.sixtofour, *(address.teredo or ())]
    is_isatap = (number >> 32) & 0xFFFF_FFFF in _ISATAP_MARKS
    if number > 1 and (is_isatap or any(address in block for block in _ENDS_IN_IPV4)):
        carried.append(IPv4Address(number & 0xFFFF_FFFF))
    return [address, *filter(None, carried)]


def is_metadata(address: Address) -> bool:
    return any(form in block for form in forms(address) for block in _METADATA_BLOCKS)


def why_not_public(address: Address) -> str | None:
    for form in forms(address):
        for block, kind in _SPECIAL:
            if form in block:
                return kind
    # NAT64 of a public address is how a DNS64 network reaches the public web.
    if address.version == 6 and address not in _GLOBAL_UNICAST and address not in _NAT64:
        return "a reserved address"
    return None


def is_local_name(name: str) -> bool:
    return f".{name}".endswith(_LOCAL_SUFFIXES)
