import pytest
from zeroconf import DNSOutgoing

from net.runtime.crashes import is_zeroconfs_fault


def function(module, file, body="raise ValueError"):
    scope = {"__name__": module}
    exec(compile(f"def call(then=None): {body}", file, "exec"), scope)
    return scope["call"]


def error_of(call, *arguments):
    with pytest.raises((ValueError, TypeError, AttributeError)) as raised:
        call(*arguments)
    return raised.value


def test_an_error_inside_zeroconf_is_a_strangers():
    packet = DNSOutgoing(0)
    packet.questions.append("no question")
    assert is_zeroconfs_fault(error_of(packet.packets))


def test_our_own_crash_counts_in_a_folder_named_after_zeroconf():
    ours = function("net.peer.peer", "/home/zeroconf/net/peer/peer.py")
    assert not is_zeroconfs_fault(error_of(ours))


def test_our_own_crash_counts_when_zeroconf_has_called_us():
    theirs = function("zeroconf._listener", "zeroconf/_listener.py", "then()")
    assert not is_zeroconfs_fault(error_of(theirs, function("net.runtime.mdns", "mdns.py")))
