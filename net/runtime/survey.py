"""What the doctor can find out. It calls only announced addresses, and the one that it is given."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random, SystemRandom

from net.model.table import Contact, Endpoint, new_id
from net.runtime.adapters import Adapter, adapters, addresses
from net.runtime.crashes import is_a_strangers_fault
from net.runtime.mdns import Mdns
from net.runtime.tcp import TcpPipe
from net.wire import clock
from net.wire.connection import Outgoing
from net.wire.dialer import Dialer
from net.wire.messages import OLDEST_VERSION, VERSION, Farewell, Hello, Notice
from net.wire.world import Advert, Pipe, Timer


@dataclass(frozen=True)
class Answer:
    """From a copy of the app, over TCP."""

    process: str | None
    address: str
    notice: Notice


@dataclass
class Findings:
    adapters: list[Adapter]
    asked: Endpoint | None = None
    mdns_error: str | None = None
    announced: dict[str, list[Endpoint]] = field(default_factory=dict)  # in the latest look
    ever_announced: set[str] = field(default_factory=set)
    answers: dict[Endpoint, Answer] = field(default_factory=dict)
    must_update: dict[Endpoint, Farewell] = field(default_factory=dict)


class Survey:
    """The world of a dialer that only looks, on the calling thread."""

    dice: Random = SystemRandom()

    def __init__(
        self, loop: asyncio.AbstractEventLoop, asked: Endpoint | None, interface: str | None
    ) -> None:
        self.findings = Findings(adapters(interface), asked)
        self._loop, self._interface = loop, interface
        self._process = new_id(self.dice)
        self._pipes: set[TcpPipe] = set()
        self._mdns: Mdns | None = None
        hello = Hello(version=VERSION, oldest=OLDEST_VERSION, process=self._process)
        self._dialer = Dialer(self, lambda: hello)
        self._dialer.on_change = self._take_note
        self._dialer.on_failure = self._call_failed
        self._watched = [asked] if asked else []

    def look(self, until: float) -> Findings:
        """Each look starts with no records, so a peer that has died since the last leaves none."""
        self._mdns = Mdns(new_id(self.dice), self._found, self._no_mdns)
        self.discover(True, None)
        self._take_note()
        looking = asyncio.wait_for(self._mdns.run(), max(0.0, until - self.now()))
        with suppress(TimeoutError):
            self._loop.run_until_complete(looking)
        return self.findings

    async def close(self) -> None:
        self._mdns = None
        self._dialer.watch([])
        for pipe in list(self._pipes):
            pipe.abort()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, asyncio.sleep(0), return_exceptions=True)

    def now(self) -> float:
        return clock.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._loop.call_later(delay, then)

    def dial(self, endpoint: Endpoint) -> Pipe:
        pipe = TcpPipe(self._pipes)
        pipe.dial(endpoint, self._interface)
        return pipe

    def discover(self, looking: bool, advert: Advert | None) -> None:
        if self._mdns:
            self._mdns.want(Contact(addresses(self._interface), 0), looking, advert)

    def _found(self, endpoints: list[Endpoint]) -> None:
        self._watched += endpoints
        self._take_note()

    def _take_note(self) -> None:
        if self._mdns is None:
            return
        findings = self.findings
        findings.announced = self._mdns.records
        findings.ever_announced.update(findings.announced)
        for endpoint in self._watched:
            if (there := self._dialer.at(endpoint)) and (hello := there.line.theirs):
                findings.answers[endpoint] = Answer(hello.process, there.line.address, there.notice)
        asked = findings.answers.get(findings.asked) if findings.asked else None
        if asked and asked.notice.host:  # a guest names its host
            self._watched += asked.notice.host.endpoints
        self._watched = list(dict.fromkeys(self._watched))
        self._loop.call_soon(self._watch)

    def _watch(self) -> None:
        if self._mdns:
            self._dialer.watch(self._watched)

    def _call_failed(self, endpoint: Endpoint, reason: Farewell) -> None:
        if reason in (Outgoing.WE_ARE_OLD, Outgoing.THEY_ARE_OLD):
            self.findings.must_update[endpoint] = reason

    def _no_mdns(self, cause: str) -> None:
        self.findings.mdns_error = cause


@contextmanager
def surveying(asked: Endpoint | None, interface: str | None) -> Iterator[Survey]:
    # Not `asyncio.run`, which would wait for a name lookup that hangs.
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(
        lambda loop, context: (
            is_a_strangers_fault(context.get("exception"))
            or loop.default_exception_handler(context)
        )
    )
    survey = Survey(loop, asked, interface)
    try:
        yield survey
    finally:
        loop.run_until_complete(survey.close())
        loop.close()
