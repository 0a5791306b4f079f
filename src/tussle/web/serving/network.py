"""This computer's ports and addresses."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
from msgspec import Struct

from tussle.errors import TussleError, UnreadableInput
from tussle.names import listed, quoted

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8420  # the same each time, so that links outlive a restart
_SPARE_PORTS = 20

# Parts of adapters' names. Windows gives a description, such as "Hyper-V Virtual Ethernet Adapter".
_TUNNELS = ("tun", "wg", "wireguard", "tailscale", "zerotier", "vpn", "tap-", "ppp", "ipsec")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "vmenet", "virtual")


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, on the first that is free from the usual one."""
    ports = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]
    for each in ports:
        try:
            # Windows and macOS let these two share a port, and a link would reach the wrong one.
            _try_binding(EVERYWHERE if host == LOOPBACK else LOOPBACK, each)
            listener = socket.create_server((host, each), backlog=512)
        except OSError as error:
            reason = _reason(error)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise TussleError(f"Port {ports[0]} cannot be used: {reason}. Give another with --port.")


def _try_binding(host: str, port: int) -> None:
    with socket.socket() as trial:
        if os.name == "posix":  # or the last run's closed connections would count
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((host, port))


def _reason(error: OSError) -> str:
    """Without what Python adds. `os.strerror` does not know Windows' numbers for sockets."""
    return (error.strerror or str(error)).partition(" (while ")[0]


class Address(Struct, frozen=True):
    ip: str
    adapter: str


def addresses() -> list[Address]:
    """Where another device might reach this computer, the likeliest for a phone first."""
    routed = _default_routes()

    def rank(address: Address) -> tuple[bool, ...]:
        name = address.adapter.lower()
        return (
            ip_address(address.ip).is_link_local,
            any(part in name for part in _TUNNELS),  # a VPN takes the default route too
            routed.isdisjoint((address.ip, address.adapter)),
            any(part in name for part in _VIRTUAL),
            not address.ip.startswith("192.168."),
        )

    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_loopback
    ]
    return sorted(found, key=rank)


def lan_address(chosen: str | None = None) -> str:
    """The address for the players' links. With no network at all, it is the loopback."""
    known = [each.ip for each in addresses()] or [LOOPBACK]
    if chosen is not None and chosen not in known:
        own = chosen in (LOOPBACK, "localhost")
        why = "would lead each phone to itself" if own else "is not an address of this computer"
        raise UnreadableInput(f"{quoted(chosen)} {why}. Give {listed(known)}.")
    return chosen or known[0]


def _default_routes() -> set[str]:
    """The words of the routing table's default rows, which name their adapters or addresses."""
    rows = [line.split() for line in _routing_table().splitlines()]
    return {
        word
        for row in rows
        if row[:1] == ["default"]  # macOS
        or row[:2] == [EVERYWHERE, EVERYWHERE]  # Windows
        or row[1:2] == ["00000000"]  # Linux
        for word in row
    }


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        family = [] if sys.platform == "win32" else ["-f", "inet"]
        netstat = subprocess.run(["netstat", "-rn", *family], capture_output=True, timeout=3)
        return netstat.stdout.decode(errors="replace")
    return ""
