"""Which proxies may say who the client is."""

from collections.abc import Iterable, Iterator
from ipaddress import IPv4Network, ip_network

_MAPPED_PREFIX_BITS = 96


def in_both_spellings(networks: Iterable[str]) -> list[str]:
    """A socket that serves both IPv6 and IPv4 shows the peer `a.b.c.d` as `::ffff:a.b.c.d`."""
    return [spelling for network in networks for spelling in _spellings(network)]


def _spellings(text: str) -> Iterator[str]:
    yield text
    network = ip_network(text)
    if isinstance(network, IPv4Network):
        yield f"::ffff:{network.network_address}/{network.prefixlen + _MAPPED_PREFIX_BITS}"
    elif address := network.network_address.ipv4_mapped:
        yield f"{address}/{network.prefixlen - _MAPPED_PREFIX_BITS}"
