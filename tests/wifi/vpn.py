"""Carries packets between the laptops of `tests/lan.py` as a VPN does: late, and with no multicast.

Arguments: the one-way delay in seconds, then LAPTOP=NAMESPACE for each laptop on the VPN. It runs
in a namespace of its own.
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress

TUNSETIFF, TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
SUBNET = bytes((10, 8, 0))  # The last byte of a laptop's address is the laptop's number.


def plug_in(namespace):
    tun = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", b"tun0", TUN_WITHOUT_HEADER))
    subprocess.run(["ip", "link", "set", "tun0", "netns", namespace], check=True)
    return tun


def relay(delay, namespaces):
    tuns = {SUBNET + bytes([int(laptop)]): plug_in(name) for laptop, name in namespaces.items()}
    in_flight = deque()
    print("ready", flush=True)
    while True:
        wait = max(0.0, in_flight[0][0] - time.monotonic()) if in_flight else None
        for tun in select.select(list(tuns.values()), [], [], wait)[0]:
            packet = os.read(tun, 65536)
            is_ipv4, destination = packet[0] >> 4 == 4, packet[16:20]
            if is_ipv4 and destination in tuns:
                in_flight.append((time.monotonic() + delay, tuns[destination], packet))
        while in_flight and in_flight[0][0] <= time.monotonic():
            _, tun, packet = in_flight.popleft()
            with suppress(OSError):  # the laptop's adapter is down
                os.write(tun, packet)


if __name__ == "__main__":
    relay(float(sys.argv[1]), dict(word.split("=") for word in sys.argv[2:]))
