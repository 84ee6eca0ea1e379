"""From findings to a verdict. `tests/wifi/test_verdicts.py` has the doctor make the findings."""

import sys
from argparse import Namespace

import pytest

from gorilla_tui.commands import doctor
from gorilla_tui.doctor.advice import phone_advice
from gorilla_tui.doctor.diagnosis import Verdict, judge
from net.model.fields import Contact
from net.model.summary import TableSummary
from net.model.table import Phase
from net.runtime.adapters import Adapter
from net.runtime.obstacles import ObstaclesFound
from net.runtime.survey import SurveyAnswer, SurveyFindings
from net.wire.messages import CloseReason, PeerStatus

LOOPBACK = Adapter("lo", "127.0.0.1")
WIFI = Adapter("wlan0", "192.168.1.5")
DOCKER = Adapter("docker0", "172.17.0.1")
ANA, BEN = ("192.168.1.20", 47474), ("192.168.1.21", 47475)
SUMMARY = TableSummary(
    id="a" * 16,
    origin="a" * 16,
    name=None,
    host="Ana",
    phase=Phase.LOBBY,
    seats=1,
    people=1,
    games=0,
    locked=False,
)
HOSTING = PeerStatus(table="t", summary=SUMMARY)


def found(adapters=(WIFI, LOOPBACK), announced=None, answers=None, **rest):
    """`answers` maps an endpoint to the process that answers there, and its notice."""
    announced = announced or {}
    heard = {
        e: SurveyAnswer(process, e[0], status) for e, (process, status) in (answers or {}).items()
    }
    return SurveyFindings(
        list(adapters), announced=announced, ever_announced=set(announced), answers=heard, **rest
    )


def assert_says(findings, verdict, words):
    diagnosis = judge(findings, "linux")
    assert diagnosis.verdict is verdict
    assert words in diagnosis.advice


@pytest.mark.parametrize(
    "findings",
    [
        found([LOOPBACK]),
        found([DOCKER, LOOPBACK]),
        found(mdns_error="Address already in use"),
        found(announced={"ana": [ANA]}),
        found(asked=ANA),
        found(),
        found(obstacles=ObstaclesFound(deaf=True)),
        found(obstacles=ObstaclesFound(refused=True)),
        found(asked=ANA, answers={ANA: ("ana", HOSTING)}),
    ],
    ids=[
        *("no network", "virtual", "port taken", "announced", "asked for"),
        *("no tables", "deaf", "refused", "filtered"),
    ],
)
def test_each_operating_system_gets_its_own_remedy(findings):
    diagnoses = [judge(findings, platform) for platform in ("linux", "darwin", "win32")]
    assert len({diagnosis.verdict for diagnosis in diagnoses}) == 1
    assert len({diagnosis.advice for diagnosis in diagnoses}) == 3


def test_one_address_that_answers_is_enough_for_a_table():
    findings = found(announced={"ana": [("10.8.0.2", 47474), ANA]}, answers={ANA: ("ana", HOSTING)})
    assert_says(findings, Verdict.OK, ANA[0])
    assert "10.8.0.2" not in judge(findings, "linux").advice


def test_our_own_app_at_a_shared_docker_address_does_not_answer_for_another_laptop():
    shared = (DOCKER.address, 47474)
    findings = found([WIFI, DOCKER], {"ana": [shared, ANA]}, {shared: ("ours", PeerStatus())})
    assert_says(findings, Verdict.UNREACHABLE, f"announced at {ANA[0]},")


def test_a_silent_table_beside_one_that_answers_is_named():
    findings = found(announced={"ana": [ANA], "ben": [BEN]}, answers={ANA: ("ana", HOSTING)})
    assert_says(findings, Verdict.OK, "192.168.1.21:47475 does not answer")


def test_a_table_on_this_laptop_proves_nothing_about_the_network():
    here = (WIFI.address, 47475)
    ours = {"announced": {"ours": [here]}, "answers": {here: ("ours", HOSTING)}}
    assert_says(found(**ours), Verdict.OK, "doctor --join 192.168.1.5:47475")
    ours["announced"]["ana"] = [ANA]
    assert_says(found(**ours), Verdict.UNREACHABLE, ANA[0])


@pytest.mark.parametrize("adapter", [Adapter("tun0", "10.8.0.1"), Adapter("eth0", "169.254.1.1")])
def test_any_adapter_that_reaches_a_table_is_good_enough(adapter):
    findings = found([adapter], {"ana": [ANA]}, {ANA: ("ana", HOSTING)})
    assert_says(findings, Verdict.OK, "All is well")


def test_a_laptop_that_answers_from_its_home_screen_has_no_table():
    assert_says(
        found(asked=ANA, answers={ANA: ("ana", PeerStatus())}), Verdict.NO_TABLES, "Open one"
    )


def test_a_wrong_address_is_answered_with_the_table_that_is_there():
    findings = found(asked=BEN, announced={"ana": [ANA]}, answers={ANA: ("ana", HOSTING)})
    assert_says(findings, Verdict.UNREACHABLE, f"A table does answer at {ANA[0]}")


def test_a_guest_that_answers_does_not_vouch_for_its_host():
    guest = ("ben", PeerStatus(table="t", host=Contact((ANA[0],), ANA[1])))
    assert_says(found(asked=BEN, answers={BEN: guest}), Verdict.UNREACHABLE, f"host at {ANA[0]}")
    both = found(asked=BEN, answers={BEN: guest, ANA: ("ana", HOSTING)})
    assert_says(both, Verdict.MULTICAST_FILTERED, "192.168.1.21:47475")


def test_another_tables_version_is_beside_the_point_when_an_address_is_given():
    facts = {
        "announced": {"ana": [ANA], "ben": [BEN]},
        "answers": {ANA: ("ana", HOSTING)},
        "must_update": {BEN: CloseReason.LISTENER_MUST_UPDATE},
    }
    assert_says(found(**facts), Verdict.VERSION_MISMATCH, "Update that laptop")
    assert_says(found(asked=ANA, **facts), Verdict.OK, "All is well")


@pytest.mark.parametrize(
    ("platform", "obstacles", "words"),
    [
        ("darwin", ObstaclesFound(refused=True), "Privacy & Security > Local Network"),
        ("win32", ObstaclesFound(), "prompt was cancelled"),
        ("win32", ObstaclesFound(deaf=True), "Allow an app through firewall"),
        ("linux", ObstaclesFound(refused=True), "outwards too"),
        ("linux", ObstaclesFound(vpns=("wg0",)), "A VPN is on (wg0)"),
    ],
)
def test_seeing_no_table_comes_with_this_systems_likely_cause(platform, obstacles, words):
    diagnosis = judge(found(obstacles=obstacles), platform)
    assert diagnosis.verdict is Verdict.NO_TABLES and words in diagnosis.advice


def test_an_adapter_on_which_a_table_is_announced_is_a_network_whatever_its_name():
    switch = Adapter("Hyper-V Virtual Ethernet Adapter #2", WIFI.address)
    assert_says(found([switch], {"ana": [ANA]}), Verdict.UNREACHABLE, "announced at")


def test_a_bare_cable_is_explained_beside_a_container():
    findings = found([Adapter("eth0", "169.254.3.4", 16), DOCKER])
    assert_says(findings, Verdict.VIRTUAL_ADAPTER_ONLY, "it has taken 169.254.3.4")


def test_an_address_on_another_network_is_said_to_be():
    assert_says(found(asked=("10.0.0.2", 47474)), Verdict.UNREACHABLE, "outside this laptop's")
    assert "outside" not in judge(found(asked=ANA), "linux").advice


def printed(findings, monkeypatch, capsys):
    monkeypatch.setattr(doctor, "diagnose", lambda *_: judge(findings, "linux"))
    doctor.run(Namespace(join=None, interface=None, json=False))
    return capsys.readouterr().out


def test_all_is_well_is_said_only_when_there_is_nothing_to_add(monkeypatch, capsys):
    findings = found(announced={"ana": [ANA]}, answers={ANA: ("ana", HOSTING)})
    well = f"ok: All is well: the table at {ANA[0]} can be seen and reached from this laptop.\n"
    assert printed(findings, monkeypatch, capsys) == well
    findings.announced["ben"] = [BEN]
    assert "All is well" not in printed(findings, monkeypatch, capsys)


def test_a_table_on_this_laptop_is_not_said_to_work_behind_a_proven_block(monkeypatch, capsys):
    here = (WIFI.address, 47475)
    ours = {"announced": {"ours": [here]}, "answers": {here: ("ours", HOSTING)}}
    assert "If a phone can't connect: A phone must" in printed(found(**ours), monkeypatch, capsys)
    said = printed(found(**ours, obstacles=ObstaclesFound(deaf=True)), monkeypatch, capsys)
    assert said.startswith("unreachable") and "drops what comes in" in said and "works" not in said


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_firewall_advice_names_the_program_that_the_firewall_lists(platform, monkeypatch):
    findings = found(announced={"ana": [ANA]})
    assert "Python" in judge(findings, platform).advice
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/Downloads/gorilla-tui.exe")
    for advice in (judge(findings, platform).advice, phone_advice(platform)):
        assert " gorilla-tui" in advice and "Python" not in advice


def test_a_mac_is_told_of_its_firewall_first_and_that_terminal_needs_no_switch():
    advice = judge(found(announced={"ana": [ANA]}), "darwin").advice
    assert advice.index("Firewall > Options") < advice.index("Local Network")
    filtered = judge(found(asked=ANA, answers={ANA: ("ana", HOSTING)}), "darwin").advice
    assert all("other than Apple's Terminal" in each for each in (advice, filtered))


def test_a_laptop_with_no_network_is_told_of_a_hotspot():
    assert_says(found([LOOPBACK]), Verdict.NO_NETWORK, "a phone's hotspot will do")


@pytest.mark.parametrize(
    ("status", "verdict", "words"),
    [
        (None, Verdict.UNREACHABLE, "check that both laptops are on that VPN"),
        (HOSTING, Verdict.MULTICAST_FILTERED, "usual over a VPN"),
        (
            PeerStatus(table="t", host=Contact((BEN[0],), BEN[1])),
            Verdict.UNREACHABLE,
            "The host must be on the VPN too",
        ),
    ],
)
def test_someone_who_joins_over_a_vpn_is_not_told_to_turn_it_off(status, verdict, words):
    asked = ("10.8.0.1", 47474)
    answers, obstacles = status and {asked: ("ana", status)}, ObstaclesFound(vpns=("tun0",))
    findings = found(answers=answers, asked=asked, asked_over_vpn=True, obstacles=obstacles)
    assert_says(findings, verdict, words)
    assert "try without it" not in judge(findings, "linux").advice
