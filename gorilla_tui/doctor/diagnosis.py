"""Why can't we see each other? One verdict, and what to do about it."""

import sys
from contextlib import closing
from enum import StrEnum

from msgspec import Struct

from gorilla_tui.doctor import advice
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from net.model.table import Endpoint
from net.runtime.adapters import Kind
from net.runtime.survey import Answer, Findings, Survey
from net.wire import clock
from net.wire.connection import Outgoing

# Seconds from the start. Silence is believed only after a second look.
FIRST_LOOK, SECOND_LOOK = 1.3, 3.0


class Verdict(StrEnum):
    OK = "ok"
    NO_TABLES = "no-tables"
    NO_NETWORK = "no-network"
    MDNS_UNAVAILABLE = "mdns-unavailable"
    UNREACHABLE = "unreachable"
    MULTICAST_FILTERED = "multicast-filtered"
    VIRTUAL_ADAPTER_ONLY = "virtual-adapter-only"
    VERSION_MISMATCH = "version-mismatch"


_FROM_SILENCE = (Verdict.NO_TABLES, Verdict.UNREACHABLE, Verdict.MULTICAST_FILTERED)


class Diagnosis(Struct, frozen=True):
    verdict: Verdict
    advice: str


def diagnose(address: Endpoint | None, interface: str | None) -> Diagnosis:
    """Blocks for under 4 s. Any thread that runs no event loop may call it."""
    start = clock.now()
    with closing(Survey(address, interface)) as survey:
        diagnosis = judge(survey.look(start + FIRST_LOOK), sys.platform)
        if diagnosis.verdict in _FROM_SILENCE or _silent(survey.findings):
            diagnosis = judge(survey.look(start + SECOND_LOOK), sys.platform)
    return diagnosis


def judge(found: Findings, platform: str) -> Diagnosis:
    """`platform` is a `sys.platform`, and chooses the remedy."""
    remedies = advice.remedies_for(platform)
    if mismatch := _mismatch(found):
        return mismatch
    reached = found.asked in found.answers or any(
        not _is_here(found, answer) for answer in found.answers.values()
    )
    kinds = {adapter.kind for adapter in found.adapters}
    if not reached and Kind.REAL not in kinds:
        if names := [adapter.name for adapter in found.adapters if adapter.kind is Kind.VIRTUAL]:
            lines = advice.ONLY_VIRTUAL, remedies.connect
            return _say(Verdict.VIRTUAL_ADAPTER_ONLY, *lines, adapters=", ".join(names))
        cause = advice.NO_ADDRESS_GIVEN if Kind.SELF_ASSIGNED in kinds else advice.NO_NETWORK
        return _say(Verdict.NO_NETWORK, cause, remedies.connect, advice.SOLO_WORKS)
    if found.mdns_error is not None:
        lines = advice.PORT_TAKEN, remedies.free_the_port
        return _say(Verdict.MDNS_UNAVAILABLE, *lines, cause=found.mdns_error)
    if found.asked:
        return _judge_address(found, found.asked, remedies)
    return _judge_network(found, remedies)


def _mismatch(found: Findings) -> Diagnosis | None:
    if found.asked in found.answers and found.answers[found.asked].notice.table:
        return None  # other tables' versions are beside the point
    for endpoint in sorted(found.must_update, key=lambda endpoint: endpoint != found.asked):
        ours = found.must_update[endpoint] is Outgoing.WE_ARE_OLD
        line = advice.UPDATE_THIS_ONE if ours else advice.UPDATE_THAT_ONE
        return _say(Verdict.VERSION_MISMATCH, line, address=format_address(*endpoint))
    return None


def _judge_address(found: Findings, asked: Endpoint, remedies: advice.Remedies) -> Diagnosis:
    address, tables = format_address(*asked), _tables(found)
    answer = found.answers.get(asked)
    if answer is None or answer.notice.table is None:
        verdict = Verdict.NO_TABLES if answer else Verdict.UNREACHABLE
        cause = advice.NOT_AT_A_TABLE if answer else advice.NOTHING_THERE
        if tables:
            other = format_address(*tables[0])
            return _say(verdict, cause, advice.ANOTHER_ANSWERS, address=address, other=other)
        rest = () if answer else (advice.FIREWALL, remedies.firewall, advice.ISOLATION)
        return _say(verdict, cause, *rest, address=address)
    mates = {a.process for a in found.answers.values() if a.notice.table == answer.notice.table}
    if mates & found.ever_announced:
        return _say(Verdict.OK, advice.ALL_IS_WELL, address=address)
    if answer.notice.host and not any(found.answers[e].process in mates for e in tables):
        host = format_address(*next(iter(answer.notice.host.endpoints), asked))
        lines = advice.HOST_IS_SILENT, advice.FIREWALL, remedies.firewall, advice.ISOLATION
        return _say(Verdict.UNREACHABLE, *lines, address=host)
    return _say(Verdict.MULTICAST_FILTERED, advice.FILTERED, remedies.multicast, address=address)


def _judge_network(found: Findings, remedies: advice.Remedies) -> Diagnosis:
    tables, silent = _tables(found), _silent(found)
    elsewhere = [endpoint for endpoint in tables if not _is_here(found, found.answers[endpoint])]
    if elsewhere:
        lines = [advice.ALL_IS_WELL, *([advice.ANOTHER_IS_SILENT] if silent else [])]
        other = format_address(*silent[0]) if silent else ""
        return _say(Verdict.OK, *lines, address=format_address(*elsewhere[0]), other=other)
    if silent:
        lines = [advice.ANNOUNCED_BUT_SILENT, advice.FIREWALL, remedies.firewall, advice.ISOLATION]
        return _say(Verdict.UNREACHABLE, *lines, address=format_address(*silent[0]))
    ours = found.adapters[0].address
    if tables:
        return _say(Verdict.OK, advice.ONLY_OURS, address=format_address(ours, tables[0][1]))
    return _say(Verdict.NO_TABLES, advice.NO_TABLES, address=ours)


def _tables(found: Findings) -> list[Endpoint]:
    """A game that is waiting for its players has no poster, but it is announced."""
    return [
        endpoint
        for endpoint, answer in found.answers.items()
        if answer.notice.poster or answer.process in found.ever_announced
    ]


def _silent(found: Findings) -> list[Endpoint]:
    """Who answers counts, not where: another laptop's Docker address may be ours as well."""
    answered = {answer.process for answer in found.answers.values()}
    ours = {adapter.address for adapter in found.adapters}
    return [
        min(endpoints, key=lambda endpoint: endpoint[0] in ours)
        for process, endpoints in found.announced.items()
        if endpoints and process not in answered
    ]


def _is_here(found: Findings, answer: Answer) -> bool:
    return any(adapter.address == answer.address for adapter in found.adapters)


def _say(verdict: Verdict, *lines: str, **facts: str) -> Diagnosis:
    return Diagnosis(verdict, " ".join(_(line).format(**facts) for line in lines))
