import pytest

from gorilla_tui.commands.arguments import parse
from gorilla_tui.text.address import parse_address
from net.model.fields import Contact

ANA = ("192.168.1.20", 47474)


@pytest.mark.parametrize(
    ("text", "endpoint"),
    [
        (" 192.168.001.020 ", ANA),
        ("10.0.0.2:9", ("10.0.0.2", 9)),
        ("010.000.0.00100:00009", ("10.0.0.100", 9)),
        ("ana.local", ("ana.local", 47474)),
        ("Ana_PC-007.local.:5000", ("Ana_PC-007.local.", 5000)),
        ("http://192.168.1.20", ANA),
        ("HTTPS://192.168.1.20:47475/", ("192.168.1.20", 47475)),
        ("http://ana.local/table?x=1", ("ana.local", 47474)),
        ("192.168.1.20/24", ANA),
        ("192.168.1.20.", ANA),
        ("192,168,1,20", ANA),
        ("192.168.1.20\u00a0: 47474", ANA),
        ("１９２。１６８．１．２０：４７４７４", ANA),
    ],
)
def test_an_address_is_read_as_a_person_means_it(text, endpoint):
    assert parse_address(text) == endpoint


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "'' is not an address"),
        ("http://", "'http://' is not an address"),
        ("192.168.1", "is not an address"),
        ("192.168.1.256", "is not an address"),
        ("192.168..20", "is not an address"),
        ("192.168.1.20 47475", "is not an address"),
        ("9" * 5000, "is not an address"),
        ("ana:1:2", "is not an address"),
        ("192.168.1.20:", "'' is not a port"),
        ("http://192.168.1.20:70000/", "'70000' is not a port"),
        ("fe80::1%wlan0", "needs IPv4"),
        ("http://[2001:db8::1]:47474", "needs IPv4"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_no_address_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_address(text)


def test_an_interface_is_read_like_any_other_address():
    assert parse(["--interface", "192.168.001.020"]).interface == ANA[0]


def test_a_peer_can_give_only_plain_dotted_numbers():
    odd = ("ana.local", "010.0.0.1", "1.2.3", "1.2.3.256", "1.2.3.4\n", "1.2.3.４", "::1", "")
    plain = ("0.0.0.0", "255.255.255.255", "10.0.0.1")
    assert Contact(odd + plain, 1).addresses == plain
