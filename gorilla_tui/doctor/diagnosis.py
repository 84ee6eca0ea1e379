"""Surveys the network, and turns the findings into one verdict with advice."""

import sys
from contextlib import closing
from enum import StrEnum
from ipaddress import IPv4Address

from msgspec import Struct
from msgspec.structs import replace

from gorilla_tui.doctor import advice
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from net.model.fields import LOOPBACK, Endpoint, is_dotted
from net.runtime.adapters import AdapterKind
from net.runtime.survey import Survey, SurveyAnswer, SurveyFindings
from net.wire import clock
from net.wire.connection import Outgoing

# When each of the two searches ends, in seconds from the start of the diagnosis.
FIRST_SEARCH_ENDS, SECOND_SEARCH_ENDS = 1.3, 3.0


class Verdict(StrEnum):
    """The doctor's conclusion about the network.

    The values are printed, so scripts rely on them.
    """

    OK = "ok"
    NO_TABLES = "no-tables"
    NO_NETWORK = "no-network"
    MDNS_UNAVAILABLE = "mdns-unavailable"
    UNREACHABLE = "unreachable"
    MULTICAST_FILTERED = "multicast-filtered"
    VIRTUAL_ADAPTER_ONLY = "virtual-adapter-only"
    VERSION_MISMATCH = "version-mismatch"


# These verdicts rest on having heard nothing, so a second search must confirm them.
_VERDICTS_TO_CONFIRM = (Verdict.NO_TABLES, Verdict.UNREACHABLE, Verdict.MULTICAST_FILTERED)


class Diagnosis(Struct, frozen=True):
    """The doctor's verdict, with translated sentences that say what is wrong and what to do."""

    verdict: Verdict
    advice: str
    # The only table is on this laptop, so nothing shows whether a phone could connect.
    reached_only_itself: bool = False


def diagnose(address: Endpoint | None, interface: str | None) -> Diagnosis:
    """Survey the network and return a diagnosis.

    This blocks for under 4 seconds. It must be called on a thread that runs no event loop.
    """
    start = clock.now()
    with closing(Survey(address, interface)) as survey:
        survey.look(start + FIRST_SEARCH_ENDS)
        survey.try_this_laptop()
        diagnosis = judge(survey.findings, sys.platform)
        if diagnosis.verdict in _VERDICTS_TO_CONFIRM or _silent_tables(survey.findings):
            diagnosis = judge(survey.look(start + SECOND_SEARCH_ENDS), sys.platform)
    return diagnosis


def judge(found: SurveyFindings, platform: str) -> Diagnosis:
    """Return the diagnosis for a survey's findings, with advice for a `sys.platform`."""
    os_advice = advice.advice_for(platform)
    if mismatch := _judge_versions(found):
        return mismatch
    if not _is_on_a_network(found):
        return _judge_adapters(found, os_advice)
    if found.mdns_error is not None:
        lines = advice.PORT_TAKEN, os_advice.free_the_port
        return _diagnosis(Verdict.MDNS_UNAVAILABLE, found, *lines, cause=found.mdns_error)
    if found.asked:
        return _judge_address(found, found.asked, os_advice)
    return _judge_network(found, os_advice)


def _judge_versions(found: SurveyFindings) -> Diagnosis | None:
    if found.asked in found.answers and found.answers[found.asked].status.table:
        # The table that the user asked about answers, so the versions of other tables do not
        # matter.
        return None
    for endpoint in sorted(found.must_update, key=lambda endpoint: endpoint != found.asked):
        we_are_old = found.must_update[endpoint] is Outgoing.WE_ARE_OLD
        line = advice.UPDATE_THIS_ONE if we_are_old else advice.UPDATE_THAT_ONE
        return _diagnosis(Verdict.VERSION_MISMATCH, found, line, address=format_address(*endpoint))
    return None


def _is_on_a_network(found: SurveyFindings) -> bool:
    """Whether this laptop has a real network adapter, or has heard from another laptop.

    An adapter that looks virtual is good enough if another laptop has been heard through it.
    """
    announced = (address for record in found.announced.values() for address, _port in record)
    ours = {adapter.address for adapter in found.adapters}
    return (
        any(adapter.kind is AdapterKind.REAL for adapter in found.adapters)
        or found.asked in found.answers
        or any(not _is_this_laptop(found, answer) for answer in found.answers.values())
        or any(address not in ours and _is_on_our_subnet(found, address) for address in announced)
    )


def _judge_adapters(found: SurveyFindings, os_advice: advice.PlatformAdvice) -> Diagnosis:
    virtual = [adapter.name for adapter in found.adapters if adapter.kind is AdapterKind.VIRTUAL]
    verdict = Verdict.VIRTUAL_ADAPTER_ONLY if virtual else Verdict.NO_NETWORK
    if found.obstacles.only_ipv6:
        return _diagnosis(verdict, found, advice.ONLY_IPV6, advice.SOLO_WORKS)
    if any(adapter.kind is AdapterKind.SELF_ASSIGNED for adapter in found.adapters):
        lines = _proven_causes(found, os_advice) or [os_advice.connect]
        return _diagnosis(verdict, found, advice.NO_ADDRESS_GIVEN, *lines, advice.SOLO_WORKS)
    if virtual:
        names = ", ".join(virtual)
        return _diagnosis(verdict, found, advice.ONLY_VIRTUAL, os_advice.connect, adapters=names)
    lines = [advice.NO_NETWORK, os_advice.connect, advice.USE_A_HOTSPOT, advice.SOLO_WORKS]
    return _diagnosis(verdict, found, *lines)


def _judge_address(
    found: SurveyFindings, asked: Endpoint, os_advice: advice.PlatformAdvice
) -> Diagnosis:
    address, tables = format_address(*asked), _answering_tables(found)
    answer = found.answers.get(asked)
    if answer is None or answer.status.table is None:
        verdict = Verdict.NO_TABLES if answer else Verdict.UNREACHABLE
        lines = [advice.NOT_AT_A_TABLE] if answer else _why_no_answer(found, asked, os_advice)
        lines += [advice.ANOTHER_ANSWERS] if tables else []
        other = format_address(*tables[0]) if tables else ""
        return _diagnosis(verdict, found, *lines, address=address, name=asked[0], other=other)
    table = answer.status.table
    table_processes = {a.process for a in found.answers.values() if a.status.table == table}
    if table_processes & found.ever_announced:
        return _diagnosis(Verdict.OK, found, advice.ALL_IS_WELL, address=address)
    if answer.status.host and not any(found.answers[e].process in table_processes for e in tables):
        host = format_address(*next(iter(answer.status.host.endpoints), asked))
        over_vpn = found.asked_over_vpn
        causes = [advice.HOST_NEEDS_THE_VPN] if over_vpn else _likely_causes(found, os_advice)
        lines = [advice.HOST_IS_SILENT, *causes]
        return _diagnosis(Verdict.UNREACHABLE, found, *lines, address=host)
    if found.asked_over_vpn:
        lines = [advice.VPN_LISTS_NOTHING]
    else:
        lines = _proven_causes(found, os_advice) or [advice.ALLOW_MULTICAST, os_advice.multicast]
    return _diagnosis(Verdict.MULTICAST_FILTERED, found, advice.FILTERED, *lines, address=address)


def _why_no_answer(
    found: SurveyFindings, asked: Endpoint, os_advice: advice.PlatformAdvice
) -> list[str]:
    proven = _proven_causes(found, os_advice)
    if found.unknown_name:
        return [advice.UNKNOWN_NAME, *proven]
    if proven:
        return [advice.NOTHING_THERE, *proven]
    if found.asked_over_vpn:
        return [advice.NOTHING_THERE, advice.THROUGH_THE_VPN, advice.CHECK_THE_ADDRESS]
    if is_dotted(asked[0]) and not _is_on_our_subnet(found, asked[0]):
        return [advice.NOTHING_THERE, advice.ANOTHER_NETWORK, advice.CHECK_THE_ADDRESS]
    likely = [] if _answering_tables(found) else _likely_causes(found, os_advice)
    return [advice.NOTHING_THERE, advice.CHECK_THE_ADDRESS, *likely]


def _judge_network(found: SurveyFindings, os_advice: advice.PlatformAdvice) -> Diagnosis:
    tables, silent = _answering_tables(found), _silent_tables(found)
    elsewhere = [each for each in tables if not _is_this_laptop(found, found.answers[each])]
    if elsewhere:
        lines = [advice.ONE_ANSWERS, advice.ANOTHER_IS_SILENT] if silent else [advice.ALL_IS_WELL]
        other = format_address(*silent[0]) if silent else ""
        address = format_address(*elsewhere[0])
        return _diagnosis(Verdict.OK, found, *lines, address=address, other=other)
    if silent:
        lines = [advice.ANNOUNCED_BUT_SILENT, *_likely_causes(found, os_advice)]
        return _diagnosis(Verdict.UNREACHABLE, found, *lines, address=format_address(*silent[0]))
    ours, proven = found.adapters[0].address, _proven_causes(found, os_advice)
    if tables and proven:
        return _diagnosis(Verdict.UNREACHABLE, found, advice.OUR_TABLE_IS_BLOCKED, *proven)
    if tables:
        address = format_address(ours, tables[0][1])
        diagnosis = _diagnosis(Verdict.OK, found, advice.ONLY_TABLE_IS_HERE, address=address)
        return replace(diagnosis, reached_only_itself=True)
    warning = os_advice.undetectable_block
    firewall_hint = [warning, *os_advice.firewall] if warning else []
    lines = proven or [*_vpn_hint(found), *firewall_hint, advice.OPEN_ONE]
    return _diagnosis(Verdict.NO_TABLES, found, advice.NO_TABLES, *lines, address=ours)


def _proven_causes(found: SurveyFindings, os_advice: advice.PlatformAdvice) -> list[str]:
    """Return advice on whatever on this laptop has been shown to block the game, if anything."""
    obstacles = found.obstacles
    if obstacles.diverted:
        return [advice.VPN_BLOCKS]
    if not (obstacles.refused or obstacles.deaf):
        return []
    fixes = [*os_advice.firewall]
    fixes += [os_advice.sending] if obstacles.refused and os_advice.sending else []
    # A VPN may block traffic with firewall rules of its own, which the doctor cannot tell from the
    # firewall's.
    if obstacles.vpns:
        return [advice.VPN_BLOCKS, advice.OR_THE_FIREWALL, *fixes]
    return [advice.SENDS_REFUSED if obstacles.refused else advice.INCOMING_DROPPED, *fixes]


def _likely_causes(found: SurveyFindings, os_advice: advice.PlatformAdvice) -> list[str]:
    """Return advice on why a table may not answer: the proven causes, or else the usual ones."""
    guesses = [*_vpn_hint(found), advice.FIREWALL, *os_advice.firewall, advice.ISOLATION]
    return _proven_causes(found, os_advice) or guesses


def _vpn_hint(found: SurveyFindings) -> list[str]:
    return [advice.VPN_IS_ON] if found.obstacles.vpns else []


def _answering_tables(found: SurveyFindings) -> list[Endpoint]:
    """Return the addresses at which a table answers.

    A game that is waiting for its players to come back may have no host. Its laptops still announce
    it, so an announced laptop that answers counts too.
    """
    return [
        endpoint
        for endpoint, answer in found.answers.items()
        if answer.status.hosted or answer.process in found.ever_announced
    ]


def _silent_tables(found: SurveyFindings) -> list[Endpoint]:
    """Return an address for each announced table that has not answered.

    Answers are matched by process and not by address, because two laptops can have the same
    address, such as Docker's.
    """
    answered = {answer.process for answer in found.answers.values()}
    ours = {adapter.address for adapter in found.adapters}
    return [
        min(endpoints, key=lambda endpoint: endpoint[0] in ours)
        for process, endpoints in found.announced.items()
        if endpoints and process not in answered
    ]


def _is_this_laptop(found: SurveyFindings, answer: SurveyAnswer) -> bool:
    return any(adapter.address == answer.address for adapter in found.adapters)


def _is_on_our_subnet(found: SurveyFindings, address: str) -> bool:
    return any(IPv4Address(address) in adapter.network for adapter in found.adapters)


def _diagnosis(verdict: Verdict, found: SurveyFindings, *lines: str, **facts: str) -> Diagnosis:
    """Translate `lines`, fill in their placeholders from `facts`, and join them as the advice."""
    facts["ours"] = found.adapters[0].address if found.adapters else LOOPBACK
    facts["program"] = advice.program_name()
    facts["vpns"] = ", ".join(found.obstacles.vpns)
    return Diagnosis(verdict, " ".join(_(line).format(**facts) for line in lines))
