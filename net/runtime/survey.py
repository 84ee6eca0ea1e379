"""Gathers the facts about the network that `gorilla-tui doctor` reports.

It dials only the announced addresses, the address that the user gave, and that laptop's host.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from net.api.scene import Problem, ProblemKind
from net.model.fields import Contact, Endpoint, is_dotted, new_id
from net.runtime.adapters import Adapter, adapters, addresses
from net.runtime.mdns import Mdns
from net.runtime.obstacles import ObstaclesFound, find_obstacles
from net.runtime.probes import source_for
from net.runtime.real_io import RealIO
from net.wire.connection import Outgoing
from net.wire.dialer import Dialer
from net.wire.messages import VERSION, CloseReason, Hello, PeerStatus
from net.wire.peer_io import Found


@dataclass(frozen=True)
class SurveyAnswer:
    """The status that another copy of the app sent when the doctor dialled it."""

    process: str | None
    address: str
    status: PeerStatus


@dataclass
class SurveyFindings:
    """All that a `Survey` has learned about this laptop and about the others on the network."""

    adapters: list[Adapter]
    asked: Endpoint | None = None  # The endpoint that the user asked the doctor to try.
    unknown_name: bool = False  # The host name in `asked` could not be looked up.
    asked_over_vpn: bool = False  # Traffic for the address in `asked` goes through a VPN.
    obstacles: ObstaclesFound = field(default_factory=ObstaclesFound)
    mdns_error: str | None = None
    # These are the endpoints that were announced during the latest search, by process id.
    announced: dict[str, list[Endpoint]] = field(default_factory=dict)
    ever_announced: set[str] = field(default_factory=set)  # The process ids from every search.
    answers: dict[Endpoint, SurveyAnswer] = field(default_factory=dict)
    must_update: dict[Endpoint, CloseReason] = field(default_factory=dict)


class Survey:
    """Searches for tables and dials them without joining. It runs on the thread that calls it."""

    def __init__(self, asked: Endpoint | None, interface: str | None) -> None:
        self.findings = SurveyFindings(adapters(interface), asked)
        self._interface = interface
        self._crash: BaseException | None = None
        self._io = RealIO(interface, self._crashed)
        self._mdns: Mdns | None = None
        hello = Hello(version=VERSION, oldest=VERSION, process=new_id(self._io.rng))
        self._dialer = Dialer(self._io, lambda: hello)
        self._dialer.on_change = self._update_findings
        self._dialer.on_failure = self._call_failed
        self._watched = [asked] if asked else []

    def look(self, until: float) -> SurveyFindings:
        """Search until the time `until`.

        Each search starts with no mDNS records, so a peer that has died since the last search is no
        longer listed as announced.
        """
        io, findings = self._io, self.findings
        self._mdns = Mdns(new_id(io.rng), io.is_connected, self._found, self._no_mdns)
        self._mdns.want(Contact(addresses(findings.adapters, self._interface), 0), True, None)
        self._update_findings()
        looking = asyncio.wait_for(self._mdns.run(), max(0.0, until - io.now()))
        with suppress(TimeoutError):
            io.loop.run_until_complete(looking)
        if self._crash:
            raise self._crash
        findings.unknown_name = bool(findings.asked and io.is_unknown_name(findings.asked[0]))
        return findings

    def try_this_laptop(self) -> None:
        findings = self.findings
        findings.obstacles = find_obstacles(findings.adapters)
        if findings.asked and is_dotted(findings.asked[0]):
            source = source_for(findings.asked[0])
            on_vpns = {adapter.address for adapter in findings.adapters if adapter.is_vpn}
            findings.asked_over_vpn = source in on_vpns
        findings.adapters.sort(key=lambda a: (a.kind, a.name in findings.obstacles.vpns))

    def close(self) -> None:
        # The loop is closed by hand, since `asyncio.run` would wait for a name lookup that hangs.
        self._io.loop.run_until_complete(self._hang_up())
        self._io.loop.close()

    async def _hang_up(self) -> None:
        self._mdns = None
        self._dialer.watch([])
        await self._io.shut_down(linger=0)

    def _found(self, found: Found) -> None:
        self._watched += found
        self._update_findings()

    def _update_findings(self) -> None:
        if self._mdns is None:
            return
        findings = self.findings
        findings.announced = self._mdns.records.by_process
        findings.ever_announced.update(findings.announced)
        for endpoint in self._watched:
            if remote := self._dialer.at(endpoint):
                process, address = remote.connection.process, remote.connection.address
                findings.answers[endpoint] = SurveyAnswer(process, address, remote.status)
        asked = findings.answers.get(findings.asked) if findings.asked else None
        if asked and asked.status.host:  # That laptop is a guest, so its host is dialled too.
            self._watched += asked.status.host.endpoints
        self._watched = list(dict.fromkeys(self._watched))
        self._io.later(0, self._watch)

    def _watch(self) -> None:
        if self._mdns:
            self._dialer.watch(self._watched)

    def _call_failed(self, endpoint: Endpoint, reason: CloseReason) -> None:
        if reason in (Outgoing.WE_ARE_OLD, Outgoing.THEY_ARE_OLD):
            self.findings.must_update[endpoint] = reason

    def _no_mdns(self, problem: Problem) -> None:
        if problem.kind is ProblemKind.NO_DISCOVERY:
            self.findings.mdns_error = problem.detail

    def _crashed(self, error: BaseException) -> None:
        self._crash = error
