"""Other programs that a home network has, for a laptop of the pretend Wi-Fi. Arguments: the act,
and this laptop's address, which is the only one that its records name."""

import json
import random
import signal
import socket
import struct
import sys
import time

from zeroconf import DNSIncoming

GROUP = ("224.0.0.251", 5353)
SERVICE = (b"_gorilla", b"_tcp", b"local")
A, PTR, TXT, SRV = 1, 12, 16, 33
CLOSED_PORT = 47000


def name(*labels):
    return b"".join(bytes([len(label)]) + label for label in labels) + b"\0"


def record(owner, kind, data):
    return owner + struct.pack("!HHIH", kind, 1, 4500, len(data)) + data


def response(*records):
    return struct.pack("!6H", 0, 0x8400, 0, len(records), 0, 0) + b"".join(records)


def pointer(target):
    return record(name(*SERVICE), PTR, target)


def table(label, address, text=b"\x09version=1", port=CLOSED_PORT, server=b"stranger"):
    instance, server = name(label, *SERVICE), name(server, b"local")
    return response(
        pointer(instance),
        record(instance, SRV, struct.pack("!3H", 0, 0, port) + server),
        record(instance, TXT, text),
        record(server, A, address),
    )


def malformed(address):
    good, rng = table(b"good", address), random.Random(1)
    for n, text in enumerate([b"", b"\xffshort", b"\x03\xff\xfe=", b"\x0bseats=\x1b[2J!"]):
        yield table(b"text%d" % n, address, text=text)
    for label in [b"\xff" * 63, b"a.b", b".", b"\x1b[2J", b"\0", b"[/bold]", "é".encode() * 31]:
        yield table(label, address)
        yield response(pointer(name(b"x" + label[1:], *SERVICE)))
    yield table(b"no-port", address, port=0)
    yield table(b"short-address", address[:3], server=b"short")
    yield table(b"bad-server", b"", server=b"\xff" * 63)
    yield response(pointer(name(b"printer", b"_ipp", b"_tcp", b"local")))
    yield response(pointer(b"\0"))
    yield response(record(b"\xc0\x0c", PTR, b"\xc0\x0c"))  # a name that points at itself
    yield from (good[:length] for length in range(0, len(good), 7))
    yield from (rng.randbytes(rng.randrange(1, 300)) for _ in range(30))
    yield from (good[:12] + rng.randbytes(100) for _ in range(30))


def crowd(address):
    """More records than a browser keeps, and more that lead nowhere than it asks about."""
    yield from (table(b"crowd%d" % n, address) for n in range(40))
    for batch in range(10):
        yield response(*(pointer(name(b"lost%d-%d" % (batch, n), *SERVICE)) for n in range(15)))


def main(act, address):
    packed = socket.inet_aton(address)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind(("", GROUP[1]))  # without SO_REUSEADDR, so nobody else can
        udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, packed)
        membership = socket.inet_aton(GROUP[0]) + packed
        udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        print("ready", flush=True)
        match act:
            case "holds-the-port":
                signal.pause()
            case "listens":
                while True:
                    packet, (sender, port) = udp.recvfrom(9000)
                    if (message := DNSIncoming(packet)).is_query() and message.questions:
                        known = [answer.alias for answer in message.answers()]
                        print(
                            json.dumps({"from": sender, "port": port, "known": known}), flush=True
                        )
            case "dies-after-answering":
                udp.recv(9000)
                udp.sendto(table(b"dead", packed), GROUP)
            case "refuses-calls":
                while True:
                    question, asker = udp.recvfrom(9000)
                    if not question[2] & 0x80:
                        udp.sendto(question[:2] + table(b"walled", packed)[2:], asker)
            case "babbles" | "crowds":
                for packet in (malformed if act == "babbles" else crowd)(packed):
                    udp.sendto(packet, GROUP)
                    time.sleep(0.002)  # or a full buffer would spare the browser some


if __name__ == "__main__":
    main(*sys.argv[1:])
