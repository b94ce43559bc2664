"""The limits that keep the internet from slowing the games in Discord.

Work is counted in points, of about half a millisecond. Each address has an allowance of them, and
all addresses together have another. A signed-in player's own actions count as taps do instead.
"""

import time
from ipaddress import IPv4Address, IPv6Address, ip_address

from aiohttp import web

from bot.front.transport.allowance import Allowance

LONGEST_MESSAGE = 640  # bytes, on a socket or in a POST
MOST_CONNECTIONS = 5000
SOCKETS_FOR_ADDRESS = 64
SOCKETS_FOR_PERSON = 10
MESSAGES_AT_ONCE = 40  # on one socket
MESSAGES_A_SECOND = 1

# In points.
CONNECTION = 1.0
FILE = 0.5
SIGN_IN = 5.0
SOCKET = 4.0
VIEW = 3.0  # a state or a panel that was asked for
STUDY = 6.0  # a position in a study


class Limits:
    def __init__(self, proxies: int) -> None:
        self._proxies = proxies
        self._addresses = Allowance(burst=600, rate=30, clock=time.perf_counter)
        self.all = Allowance(burst=1500, rate=300, clock=time.perf_counter)

    def admit(self, address: int, points: float) -> bool:
        # What one address is refused costs the others nothing.
        return self._addresses.take(address, points) and self.all.take(0, points)

    def admits_peer(self, peer: str) -> bool:
        """Decide on a new connection. A proxy's are its clients', who aren't known yet."""
        found = _parsed(peer)
        return self._is_proxy(found) or self._addresses.take(_number(found), 3 * CONNECTION)

    def address_of(self, request: web.BaseRequest) -> int:
        """Only the entries that the host's own proxies have added can be believed."""
        found = _parsed(request.remote or "")
        chain = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        if self._is_proxy(found):
            found = _parsed(chain[-self._proxies :][0].strip()) or found
        return _number(found)

    def _is_proxy(self, peer: IPv4Address | IPv6Address | None) -> bool:
        return bool(self._proxies and peer and not peer.is_global)


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        found = ip_address(address)
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found


def _number(address: IPv4Address | IPv6Address | None) -> int:
    """One subscriber has a whole /64 of IPv6."""
    if isinstance(address, IPv6Address):
        return -1 - (int(address) >> 64)
    return int(address or 0)
