"""A sound device that nobody hears. It needs PulseAudio."""

import subprocess
import threading
import time
from array import array
from contextlib import contextmanager

from gorilla_tui.sound import RATE


@contextmanager
def null_sink(wifi):
    """The device of laptop 1."""
    socket, settings = wifi.folder / "pulse", wifi.home(1) / ".config" / "pulse"
    settings.mkdir(parents=True)
    (settings / "client.conf").write_text(f"default-server = unix:{socket}\n")
    modules = (
        f"module-null-sink sink_name=nowhere rate={RATE} channels=1 format=float32le",
        f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
    )
    daemon = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
    with _running(wifi, daemon, stderr=subprocess.DEVNULL) as server:
        while not socket.exists():
            assert server.poll() is None, "PulseAudio did not start"
            time.sleep(0.05)
        yield


@contextmanager
def recording(wifi):
    """Yields a list that gets each chunk of the sink's output, with when it came."""
    record = ["parec", "--device=nowhere.monitor", "--latency-msec=5"]
    record += [f"--rate={RATE}", "--channels=1", "--format=float32le"]
    with _running(wifi, record, stdout=subprocess.PIPE) as recorder:
        chunks = []

        def listen():
            while chunk := recorder.stdout.read(4 * RATE // 1000):
                chunks.append((time.monotonic(), array("f", chunk)))

        listener = threading.Thread(target=listen)
        listener.start()
        try:
            yield chunks
        finally:
            recorder.kill()
            listener.join()  # before its pipe is closed


@contextmanager
def _running(wifi, words, **options):
    with subprocess.Popen(wifi.command(1, *words), **options) as process:
        try:
            yield process
        finally:
            process.kill()
