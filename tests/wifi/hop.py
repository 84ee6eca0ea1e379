"""Runs a command at the far end of a slow line, as SSH would: SECONDS BYTES_A_SECOND COMMAND..."""

import os
import subprocess
import sys
import termios
import threading
import time
import tty
from queue import SimpleQueue

PACKET = 1400


def carry(source, target, delay, rate):
    under_way = SimpleQueue()

    def deliver():
        while True:
            due, data = under_way.get()
            time.sleep(max(due - time.monotonic(), 0))
            os.write(target, data)

    threading.Thread(target=deliver, daemon=True).start()
    free_at = 0.0
    while data := os.read(source, PACKET):
        free_at = max(free_at, time.monotonic()) + len(data) / rate
        under_way.put((free_at + delay, data))


def main(delay, rate, *command):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, termios.tcgetwinsize(0))
    tty.setraw(0)
    for ends in ((0, ours), (ours, 1)):
        threading.Thread(target=carry, args=(*ends, float(delay), float(rate)), daemon=True).start()
    return subprocess.call(command, stdin=theirs, stdout=theirs, stderr=theirs)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
