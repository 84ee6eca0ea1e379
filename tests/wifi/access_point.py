"""Carries frames between the laptops of `tests/lan.py`, late but in order, as Wi-Fi does.

Arguments: the file of links, then each laptop's namespace. It runs in a namespace of its own.
"""

import fcntl
import heapq
import itertools
import json
import os
import random
import select
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

TUNSETIFF, TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
ARP = b"\x08\x06"


def plug_in(namespace):
    tap = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH", b"wlan0", TAP_WITHOUT_HEADER))
    subprocess.run(["ip", "link", "set", "wlan0", "netns", namespace], check=True)
    return tap


def hears(frame, laptop, source, target):
    if source["island"] != target["island"]:
        return False
    if random.random() < source["loss"] or random.random() < target["loss"]:
        return False
    if frame[0] & 1:  # to a group
        return frame[12:14] == ARP or bool(source["multicast"] and target["multicast"])
    addressed = frame[5] == laptop  # the last byte of its hardware address
    return addressed and bool(source["unicast"] and target["unicast"])


def delay(source, target):
    jitter = sum(link["jitter"] * random.expovariate(1) for link in (source, target))
    return (source["up"] + target["down"] + jitter) / 1000


def relay(links_file, namespaces):
    taps = {laptop: plug_in(namespace) for laptop, namespace in enumerate(namespaces, 1)}
    senders = {tap: laptop for laptop, tap in taps.items()}
    written, links = "", {}
    in_flight, last_due, order = [], {}, itertools.count()
    print("ready", flush=True)
    while True:
        wait = max(0.0, in_flight[0][0] - time.monotonic()) if in_flight else None
        readable = select.select(list(senders), [], [], wait)[0]
        now = time.monotonic()
        # Read each time, so that a change holds for the very next frame.
        if readable and (text := links_file.read_text()) != written:
            written, links = text, {int(n): link for n, link in json.loads(text).items()}
        for tap in readable:
            frame, sender = os.read(tap, 65536), senders[tap]
            for receiver in taps.keys() - {sender}:
                if hears(frame, receiver, links[sender], links[receiver]):
                    due = now + delay(links[sender], links[receiver])
                    due = last_due[sender, receiver] = max(due, last_due.get((sender, receiver), 0))
                    heapq.heappush(in_flight, (due, next(order), taps[receiver], frame))
        while in_flight and in_flight[0][0] <= time.monotonic():
            _, _, tap, frame = heapq.heappop(in_flight)
            with suppress(OSError):  # the laptop's adapter is down
                os.write(tap, frame)


if __name__ == "__main__":
    relay(Path(sys.argv[1]), sys.argv[2:])
