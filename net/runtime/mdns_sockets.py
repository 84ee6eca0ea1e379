"""Opens zeroconf's sockets on this laptop's addresses, and retries any that would not work."""

import logging
from collections.abc import Callable

from zeroconf import Error, IPVersion, RecordUpdateListener, Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from net.api.scene import Problem, ProblemKind
from net.runtime.probes import sends_are_refused

# zeroconf's warnings would be printed over the game. `doctor` says what is wrong instead.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())
logging.getLogger("zeroconf").propagate = False

_FAILURES = (OSError, RuntimeError, Error)


class MdnsSockets:
    """The two zeroconf instances through which a laptop uses mDNS.

    The multicast instance is on port 5353, where it announces and hears announcements. The unicast
    instance has a port of its own, and only asks. Its answers come at once and to it alone, even
    when several copies of the app share this laptop or another program holds port 5353.
    """

    def __init__(
        self,
        addresses: tuple[str, ...],
        listener: RecordUpdateListener,
        on_problem: Callable[[Problem], None],
    ) -> None:
        self.addresses = addresses
        self._listener, self._on_problem = listener, on_problem
        self._by_unicast: dict[bool, AsyncZeroconf] = {}
        self._refused = False
        self._reported: set[ProblemKind] = set()

    @property
    def announcer(self) -> Zeroconf | None:
        return next((zeroconf for zeroconf in self.askers if not zeroconf.unicast), None)

    @property
    def askers(self) -> list[Zeroconf]:
        return [instance.zeroconf for instance in self._by_unicast.values()]

    @property
    def faults(self) -> int:
        """How many sockets are missing, plus one if the system forbids sending.

        The sockets have to be counted, because zeroconf silently skips an address that is not
        ready.
        """
        working = sum(len(zeroconf.engine.senders) for zeroconf in self.askers)
        return 2 * len(self.addresses) - working + self._refused

    async def open(self) -> None:
        """Open every socket that is not open yet, and check that the system allows sending."""
        for unicast in (True, False):
            try:
                if instance := self._by_unicast.get(unicast):
                    await instance.zeroconf.async_update_interfaces()
                else:
                    instance = AsyncZeroconf(list(self.addresses), unicast, IPVersion.V4Only)
                    self._by_unicast[unicast] = instance
                    instance.zeroconf.async_add_listener(self._listener, None)
                    await instance.zeroconf.async_wait_for_start()
            except _FAILURES as error:
                if not (unicast or instance):
                    self._report_once(ProblemKind.NO_DISCOVERY, str(error))
        best = self.addresses[0]
        self._refused = not best.startswith("127.") and sends_are_refused(best)
        if self._refused:
            self._report_once(ProblemKind.CANNOT_SEND)

    async def close(self) -> None:
        # zeroconf would send its goodbye three times, which delays quitting. Once is enough,
        # because a stale record is harmless.
        if self.announcer and (goodbye := self.announcer.generate_unregister_all_services()):
            self.announcer.async_send(goodbye)
        while self._by_unicast:
            await self._by_unicast.popitem()[1].async_close()

    def _report_once(self, kind: ProblemKind, detail: str = "") -> None:
        if kind not in self._reported:
            self._reported.add(kind)
            self._on_problem(Problem(kind, detail))
