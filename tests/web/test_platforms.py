"""The server under imitations of Windows and macOS. See docs/platforms.md."""

import asyncio
import errno
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import uvicorn.loops.asyncio

from tests.support import refusal
from tussle.errors import TussleError
from tussle.web.serving import server
from tussle.web.serving.served_fights import ServedFights
from tussle.web.serving.server import Server


def pretend(monkeypatch, platform, *modules):
    """Only these modules are deceived, for the standard library would not survive it."""
    for module in modules:
        monkeypatch.setattr(f"{module}.sys", SimpleNamespace(**vars(sys) | {"platform": platform}))


class LikeTheProactor(asyncio.SelectorEventLoop):
    def _accept_connection(self, protocol_factory, sock, *rest):
        try:
            super()._accept_connection(protocol_factory, sock, *rest)
        except OSError:
            self._stop_serving(sock)


def test_a_failed_accept_does_not_close_the_table(serve, monkeypatch, caplog):
    pretend(monkeypatch, "win32", uvicorn.loops.asyncio.__name__, server.__name__)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", LikeTheProactor, raising=False)
    accept, failures = socket.socket.accept, [ConnectionResetError(errno.ECONNRESET, "Gone")]

    def failing_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    table = serve()
    monkeypatch.setattr(socket.socket, "accept", failing_once)
    assert table.gm.fight()["fighters"]
    assert (failures, caplog.messages) == ([], [])


def test_windows_is_given_no_more_sockets_than_it_can_watch(serve, monkeypatch):
    pretend(monkeypatch, "win32", server.__name__)
    monkeypatch.setattr(server, "_MOST_ON_WINDOWS", 2)
    table = serve()
    with table.gm.events() as first, table.player("Ann").events() as second:
        next(first), next(second)
        with pytest.raises(httpx.TransportError):
            table.player("Bram").fight()


def test_windows_waits_for_the_interpreter_in_whole_milliseconds(serve, monkeypatch):
    pretend(monkeypatch, "win32", server.__name__)
    serve()
    assert int(sys.getswitchinterval() * 1e6) // 1000 >= 1  # as Python/condvar.h rounds it


@pytest.mark.parametrize("old_is_lan", [False, True])
def test_a_port_is_taken_whichever_address_has_it(tmp_path, monkeypatch, old_is_lan):
    """There, only the very same address is refused. Here, each is bound to a spare port."""
    taken, bind = ("0.0.0.0" if old_is_lan else "127.0.0.1", 8420), socket.socket.bind
    asked = []

    def lenient(listener, address):
        if address == taken:
            raise OSError(errno.EADDRINUSE, "Address already in use")
        asked.append(address)
        bind(listener, ("127.0.0.1", 0))

    monkeypatch.setattr(socket.socket, "bind", lenient)
    with pytest.raises(TussleError, match=r"8420 cannot be used: Address already in use\. Give"):
        Server(ServedFights(tmp_path), 8420, lan=not old_is_lan)
    Server(ServedFights(tmp_path), lan=not old_is_lan)._socket.close()
    assert asked[-1][1] == 8421


WINDOWS_ROUTES = """
IPv4-Routentabelle
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281
"""
MAC_ROUTES = """
Destination        Gateway            Flags           Netif Expire
default            link#22            UCSg            utun4
default            10.0.0.1           UGScIg            en0
192.168.64         link#20            UC          bridge100      !
"""
WI_FI = "Intel(R) Wi-Fi 6 AX201 160MHz"
MACHINES = {
    "VirtualBox": ("win32", WINDOWS_ROUTES, WI_FI, "VirtualBox Host-Only Ethernet Adapter"),
    "an unknown adapter": ("win32", WINDOWS_ROUTES, WI_FI, "Realtek USB GbE Family Controller"),
    "a Hyper-V switch": ("win32", WINDOWS_ROUTES, "Hyper-V Virtual Ethernet Adapter", "Realtek"),
    "Hyper-V, no route": ("win32", "", WI_FI, "Hyper-V Virtual Ethernet Adapter"),
    "VMware, no route": ("win32", "", WI_FI, "VMware Virtual Ethernet Adapter for VMnet8"),
    "a second port": ("darwin", MAC_ROUTES, "en0", "en5"),
    "a VPN": ("darwin", MAC_ROUTES, "en0", "utun4"),
    "bridge100, no route": ("darwin", "", "en0", "bridge100"),
}


def fit_adapters(monkeypatch, platform, routes, real, other):
    ips = {"lo": "127.0.0.1", other: "192.168.56.1", real: "10.0.0.23"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=routes.encode()))
    pretend(monkeypatch, platform, "tussle.web.serving.network")


@pytest.mark.parametrize("machine", MACHINES)
def test_the_players_links_have_the_address_of_the_wi_fi(tmp_path, monkeypatch, machine):
    fit_adapters(monkeypatch, *MACHINES[machine])
    served = ServedFights(tmp_path)
    Server(served, 0, lan=True)._socket.close()
    assert served.lan_url.startswith("http://10.0.0.23:")


def test_the_gm_picks_another_address_in_the_invitations(serve, visit, monkeypatch):
    with monkeypatch.context() as patch:
        fit_adapters(patch, *MACHINES["VirtualBox"])
        table = serve(lan=True)
        gm = visit(table, "GM")
        gm.open("Invite")
        gm.press("192.168.56.1 (VirtualBox Host-Only Ethernet Adapter)")
        gm.sees("The codes lead to 192.168.56.1", "dialog[open]")
    link = table.gm.get("/api/links").json()["players"]["Ann"]["link"]
    assert link == table.link("Ann").replace("127.0.0.1", "192.168.56.1")


def test_only_this_computers_own_addresses_can_be_picked(serve, monkeypatch, tmp_path):
    fit_adapters(monkeypatch, *MACHINES["VirtualBox"])
    monkeypatch.setenv("TUSSLE_HOME", str(tmp_path))
    assert "Give 10.0.0.23 or 192.168.56.1" in refusal("serve", "--address", "10.0.0.32")
    assert "would lead each phone to itself" in refusal("serve", "--address", "127.0.0.1")
    for lan, address, status in ((True, "10.0.0.32", 400), (False, "10.0.0.23", 403)):
        answer = serve(lan=lan).gm.post("/api/links/address", json={"address": address})
        assert answer.status_code == status


def test_excel_is_told_that_the_log_is_utf_8(table):
    table.gm.do("add", sheet={"name": "Zoë", "prebod": 2})
    data = table.gm.get("/api/log/download?format=csv").content
    assert data.startswith(b"\xef\xbb\xbfentry,") and "Zoë".encode() in data
