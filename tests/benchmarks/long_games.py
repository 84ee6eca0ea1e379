"""The cost of replaying and rejoining a game of a given length."""

import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median

from engine.game import Need
from engine.moves import Catch, Draw, Play, Race
from engine.rules import apply, deal
from engine.view import view_of
from gorilla_tui.storage import replay
from gorilla_tui.storage.saves import Saves
from net.api.intents import Resume
from net.model.log import Appended, Finished, LogEntry, Opened, Voted
from net.model.member import Device, Member
from net.model.shares import Share, commitment_to, id_of, share_of, table_key
from net.model.table import Phase, Setup, Table
from tests.benchmarks.verdicts import MS, beside
from tests.simulator.machine import Machine
from tests.simulator.network import Network


def random_game(rng, at_least=0):
    """A seed and its moves. Catching every lapse keeps anyone from winning too soon."""
    seed, moves = rng.randbytes(32), []
    game, _ = deal(seed, 3, 0)
    while game.need is not Need.NOTHING:
        view = view_of(game, game.turn)
        lapsed = view_of(game, None).lapsed
        if game.need is Need.SLAPS:
            move = Race(view.up_next[0], (None,) * 3, ())
        elif lapsed and len(moves) < at_least:
            move = Catch((lapsed[0] + 1) % 3, lapsed[0])
        else:
            move = Play(game.turn, rng.choice(view.playable)) if view.playable else Draw(game.turn)
        game, _ = apply(game, move)
        moves.append(move)
    return seed, moves


def usual_length():
    rng = Random(0)
    return round(median(len(random_game(rng)[1]) for _ in range(1000)))


def _game_of(length):
    rng = Random(length)
    games = (random_game(rng, length - 30) for _ in range(10_000))
    return next(game for game in games if len(game[1]) == length)


def _save(machines, seed, moves):
    """Yields each laptop's log."""
    tokens = [machine.name.encode() for machine in machines]
    seats = tuple(
        Member(id=id_of(token), name=machine.name, device=Device(contact=machine.contact))
        for token, machine in zip(tokens, machines, strict=True)
    )
    ids, commitment = tuple(member.id for member in seats), commitment_to(seed)
    setup = Setup(id="0" * 16, commitment=commitment, seats=seats, first=0, laptops=ids, roster=ids)
    table = Table(
        id="1" * 16, name=None, host=ids[0], phase=Phase.PLAYING, commitment=commitment, seats=seats
    )
    for seat, machine in enumerate(machines):
        secrets = {
            "token": tokens[seat],
            "shares": (Share(seat, share_of(seed, seat)),),
            "key": table_key(seed),
        }
        whose = {"name": machine.name, "person": machine.profile.owner}
        log = machine.disk.create(Opened(setup=setup, table=table, **whose, **secrets))
        log.keep(Voted(1, None))
        for start, move in enumerate([None, *moves]):
            log.keep(Appended(start, (LogEntry(1, move),)))
        yield log


def _peak(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _costs(works):
    """Median seconds of processor time, and peak bytes. In turns, as a machine's speed drifts."""
    times = {work: [] for work in works}
    for work in works * 31:
        start = time.process_time()
        work()
        times[work].append(time.process_time() - start)
    return [(median(times[work]), _peak(work)) for work in works]


def _works(length, folder):
    """Replaying, and rejoining: the work of both the host and the laptop that restarts."""
    seed, moves = _game_of(length)
    network = Network()
    machines = [Machine(network, name) for name in ("Ana", "Ben", "Zoé")]
    for machine in machines:
        machine.disk = Saves(folder / "finished" / machine.name)
    for log in _save(machines, seed, moves):
        log.keep(Finished(seed, b""))
    (path,) = machines[0].disk.finished()
    for machine in machines:  # A laptop that had the finished game would not resume it.
        machine.disk = Saves(folder / machine.name)
    for machine, log in zip(machines, _save(machines, seed, moves[:-1]), strict=True):
        log.close()
        machine.start(Resume(machine.disk.unfinished()[0].game))
    assert network.run(10, lambda: all(machine.scene.view for machine in machines))
    guest = next(machine for machine in machines if not machine.hosts)

    def rejoin():
        guest.quit()
        guest.start()
        assert network.run(5, lambda: guest.scene.view)

    return lambda: replay.load(path), rejoin


def costs(*lengths):
    """Of replaying, then of rejoining: a cost for each length."""
    with tempfile.TemporaryDirectory() as folder:
        works = [_works(length, Path(folder, str(length))) for length in lengths]
        return [_costs(alike) for alike in zip(*works, strict=True)]


def long_game():
    usual = usual_length()
    for what, (short, long) in zip(
        ("replaying", "rejoining"), costs(usual, 10 * usual), strict=True
    ):
        what = f"{what} {10 * usual} moves, beside {usual}"
        yield beside(f"{what}: time", short[0] * MS, long[0] * MS, "ms", times=10)
        yield beside(f"{what}: memory", short[1] / 1024, long[1] / 1024, "kB", times=10)
