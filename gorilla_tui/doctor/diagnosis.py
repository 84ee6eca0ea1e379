"""Why can't we see each other? One verdict, and what to do about it."""

import sys
from contextlib import closing
from enum import StrEnum
from ipaddress import IPv4Address

from msgspec import Struct

from gorilla_tui.doctor import advice
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from net.model.fields import Endpoint, is_dotted
from net.runtime.adapters import LOOPBACK, Kind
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
        survey.look(start + FIRST_LOOK)
        survey.try_this_laptop()
        diagnosis = judge(survey.findings, sys.platform)
        if diagnosis.verdict in _FROM_SILENCE or _silent(survey.findings):
            diagnosis = judge(survey.look(start + SECOND_LOOK), sys.platform)
    return diagnosis


def judge(found: Findings, platform: str) -> Diagnosis:
    """`platform` is a `sys.platform`, and chooses the remedy."""
    platform_advice = advice.advice_for(platform)
    if mismatch := _mismatch(found):
        return mismatch
    if not _is_on_a_network(found):
        return _judge_adapters(found, platform_advice)
    if found.mdns_error is not None:
        lines = advice.PORT_TAKEN, platform_advice.free_the_port
        return _say(Verdict.MDNS_UNAVAILABLE, found, *lines, cause=found.mdns_error)
    if found.asked:
        return _judge_address(found, found.asked, platform_advice)
    return _judge_network(found, platform_advice)


def _mismatch(found: Findings) -> Diagnosis | None:
    if found.asked in found.answers and found.answers[found.asked].status.table:
        return None  # other tables' versions are beside the point
    for endpoint in sorted(found.must_update, key=lambda endpoint: endpoint != found.asked):
        ours = found.must_update[endpoint] is Outgoing.WE_ARE_OLD
        line = advice.UPDATE_THIS_ONE if ours else advice.UPDATE_THAT_ONE
        return _say(Verdict.VERSION_MISMATCH, found, line, address=format_address(*endpoint))
    return None


def _is_on_a_network(found: Findings) -> bool:
    """Any adapter will do on which another laptop has been heard, whatever it is called."""
    announced = (address for record in found.announced.values() for address, _port in record)
    ours = {adapter.address for adapter in found.adapters}
    return (
        any(adapter.kind is Kind.REAL for adapter in found.adapters)
        or found.asked in found.answers
        or any(not _is_here(found, answer) for answer in found.answers.values())
        or any(address not in ours and _is_near(found, address) for address in announced)
    )


def _judge_adapters(found: Findings, platform_advice: advice.PlatformAdvice) -> Diagnosis:
    virtual = [adapter.name for adapter in found.adapters if adapter.kind is Kind.VIRTUAL]
    verdict = Verdict.VIRTUAL_ADAPTER_ONLY if virtual else Verdict.NO_NETWORK
    if found.obstacles.only_ipv6:
        return _say(verdict, found, advice.ONLY_IPV6, advice.SOLO_WORKS)
    if any(adapter.kind is Kind.SELF_ASSIGNED for adapter in found.adapters):
        lines = _culprit(found, platform_advice) or [platform_advice.connect]
        return _say(verdict, found, advice.NO_ADDRESS_GIVEN, *lines, advice.SOLO_WORKS)
    if virtual:
        names = ", ".join(virtual)
        return _say(verdict, found, advice.ONLY_VIRTUAL, platform_advice.connect, adapters=names)
    return _say(verdict, found, advice.NO_NETWORK, platform_advice.connect, advice.SOLO_WORKS)


def _judge_address(
    found: Findings, asked: Endpoint, platform_advice: advice.PlatformAdvice
) -> Diagnosis:
    address, tables = format_address(*asked), _tables(found)
    answer = found.answers.get(asked)
    if answer is None or answer.status.table is None:
        verdict = Verdict.NO_TABLES if answer else Verdict.UNREACHABLE
        lines = [advice.NOT_AT_A_TABLE] if answer else _why_no_answer(found, asked, platform_advice)
        lines += [advice.ANOTHER_ANSWERS] if tables else []
        other = format_address(*tables[0]) if tables else ""
        return _say(verdict, found, *lines, address=address, name=asked[0], other=other)
    mates = {a.process for a in found.answers.values() if a.status.table == answer.status.table}
    if mates & found.ever_announced:
        return _say(Verdict.OK, found, advice.ALL_IS_WELL, address=address)
    if answer.status.host and not any(found.answers[e].process in mates for e in tables):
        host = format_address(*next(iter(answer.status.host.endpoints), asked))
        lines = [advice.HOST_IS_SILENT, *_suspects(found, platform_advice)]
        return _say(Verdict.UNREACHABLE, found, *lines, address=host)
    lines = _culprit(found, platform_advice) or [advice.ALLOW_MULTICAST, platform_advice.multicast]
    return _say(Verdict.MULTICAST_FILTERED, found, advice.FILTERED, *lines, address=address)


def _why_no_answer(
    found: Findings, asked: Endpoint, platform_advice: advice.PlatformAdvice
) -> list[str]:
    culprit = _culprit(found, platform_advice)
    if found.unknown_name:
        return [advice.UNKNOWN_NAME, *culprit]
    if culprit:
        return [advice.NOTHING_THERE, *culprit]
    if is_dotted(asked[0]) and not _is_near(found, asked[0]):
        return [advice.NOTHING_THERE, advice.ANOTHER_NETWORK, advice.CHECK_THE_ADDRESS]
    suspects = [] if _tables(found) else _suspects(found, platform_advice)
    return [advice.NOTHING_THERE, advice.CHECK_THE_ADDRESS, *suspects]


def _judge_network(found: Findings, platform_advice: advice.PlatformAdvice) -> Diagnosis:
    tables, silent = _tables(found), _silent(found)
    elsewhere = [endpoint for endpoint in tables if not _is_here(found, found.answers[endpoint])]
    if elsewhere:
        lines = [advice.ALL_IS_WELL, *([advice.ANOTHER_IS_SILENT] if silent else [])]
        other = format_address(*silent[0]) if silent else ""
        return _say(Verdict.OK, found, *lines, address=format_address(*elsewhere[0]), other=other)
    if silent:
        lines = [advice.ANNOUNCED_BUT_SILENT, *_suspects(found, platform_advice)]
        return _say(Verdict.UNREACHABLE, found, *lines, address=format_address(*silent[0]))
    ours, culprit = found.adapters[0].address, _culprit(found, platform_advice)
    if tables:
        address = format_address(ours, tables[0][1])
        return _say(Verdict.OK, found, advice.ONLY_OURS, *culprit, address=address)
    unseen = [platform_advice.unseen, platform_advice.firewall] if platform_advice.unseen else []
    lines = culprit or [*_vpn_hint(found), *unseen, advice.OPEN_ONE]
    return _say(Verdict.NO_TABLES, found, advice.NO_TABLES, *lines, address=ours)


def _culprit(found: Findings, platform_advice: advice.PlatformAdvice) -> list[str]:
    """What on this very laptop has been shown to be in the way, and its remedy."""
    obstacles = found.obstacles
    if obstacles.diverted:
        return [advice.VPN_BLOCKS]
    if not (obstacles.refused or obstacles.deaf):
        return []
    fixes = [platform_advice.firewall]
    fixes += [platform_advice.sending] if obstacles.refused and platform_advice.sending else []
    if obstacles.vpns:  # its own firewall rules look like any others
        return [advice.VPN_BLOCKS, advice.OR_THE_FIREWALL, *fixes]
    return [advice.SENDS_REFUSED if obstacles.refused else advice.DEAF, *fixes]


def _suspects(found: Findings, platform_advice: advice.PlatformAdvice) -> list[str]:
    """What may keep a table from answering."""
    guesses = [*_vpn_hint(found), advice.FIREWALL, platform_advice.firewall, advice.ISOLATION]
    return _culprit(found, platform_advice) or guesses


def _vpn_hint(found: Findings) -> list[str]:
    return [advice.VPN_IS_ON] if found.obstacles.vpns else []


def _tables(found: Findings) -> list[Endpoint]:
    """A game that is waiting for its players has no poster, but it is announced."""
    return [
        endpoint
        for endpoint, answer in found.answers.items()
        if answer.status.hosted or answer.process in found.ever_announced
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


def _is_near(found: Findings, address: str) -> bool:
    return any(IPv4Address(address) in adapter.network for adapter in found.adapters)


def _say(verdict: Verdict, found: Findings, *lines: str, **facts: str) -> Diagnosis:
    facts["ours"] = found.adapters[0].address if found.adapters else LOOPBACK
    facts["vpns"] = ", ".join(found.obstacles.vpns)
    return Diagnosis(verdict, " ".join(_(line).format(**facts) for line in lines))
