"""The addresses at which devices can reach the server."""

from ipaddress import ip_address
from urllib.parse import urlencode

import ifaddr

EVERY_ADDRESS = "0.0.0.0"
_WILDCARDS = (EVERY_ADDRESS, "::")


def local_url(host: str, port: int) -> str:
    """For a browser on the machine that listens on `host`."""
    return _url({EVERY_ADDRESS: "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_urls(host: str, port: int) -> list[str]:
    """For other devices, the likeliest first. `host` is the IP address that the server is bound to."""
    bound = ip_address(host)
    if host not in _WILDCARDS:
        return [] if bound.is_loopback else [_url(host, port)]
    found = {
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    }
    usable = [
        str(address)
        for address in found
        if address.version == bound.version and not address.is_loopback and not address.is_link_local
    ]
    # Home routers give out 192.168 or 10 addresses; containers and virtual machines favour 172.
    usable.sort(
        key=lambda address: (not address.startswith("192.168."), not address.startswith("10."), address)
    )
    return [_url(address, port) for address in usable]


def join_link(url: str, key: str) -> str:
    return f"{url}/join?{urlencode({'key': key})}"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
