"""A pretend Wi-Fi network on one Linux machine. It needs root and iproute2.

Each laptop is a network namespace with its own address, home folder and monotonic clock.
One process plays the access point. No packet leaves the namespaces.

    python -m tests.lan up 3                laptops 1 to 3, at 192.168.77.1 to 192.168.77.3
    python -m tests.lan run 2 gorilla-tui   run a command on laptop 2
    python -m tests.lan link 2 up=5 down=40 jitter=20    one-way delays, and mean jitter, in ms
    python -m tests.lan link 2 loss=0.05    drop 5% of its frames
    python -m tests.lan link 2 multicast=0  filter its mDNS
    python -m tests.lan link 2 unicast=0    let only its mDNS through, as a firewall may
    python -m tests.lan link 2 island=1     only laptops on one island hear each other (default 0)
    python -m tests.lan vpn 1 3             join laptops 1 and 3 by a VPN, at 10.8.0.1 and 10.8.0.3
    python -m tests.lan down

LAN_NAME names the network, so that several can be up at once. From Python: `with Lan(3) as lan`.
"""

import ctypes
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

GORILLA = (sys.executable, "-m", "gorilla_tui")
CLEAN_LINK = {
    "up": 0.0,
    "down": 0.0,
    "jitter": 0.0,
    "loss": 0.0,
    "multicast": 1.0,
    "unicast": 1.0,
    "island": 0.0,
}
# The rough network, by laptop: `lan.link(laptop, **ROUGH[laptop])`. Laptop 1 is for the host.
ROUGH = {
    1: {"up": 0.0, "down": 0.0, "jitter": 0.0},
    2: {"up": 2.0, "down": 2.0, "jitter": 2.0},
    3: {"up": 10.0, "down": 10.0, "jitter": 10.0},
    4: {"up": 20.0, "down": 60.0, "jitter": 25.0},
}
ACCESS_POINT = Path(__file__).parent / "wifi" / "access_point.py"
VPN = Path(__file__).parent / "wifi" / "vpn.py"
VPN_ROUND_TRIP = 0.08  # seconds


def obstacle():
    """Why this user cannot build the network, or None."""
    if sys.platform != "linux":
        return "the pretend Wi-Fi needs Linux"
    if os.geteuid() != 0:
        return "the pretend Wi-Fi needs root, to make network namespaces"
    if os.environ.get("CI", "").lower() == "true":
        return None  # whatever else is missing must fail, not pass unseen
    if not (shutil.which("ip") and shutil.which("unshare")):
        return "the pretend Wi-Fi needs iproute2 and util-linux"
    if not Path("/dev/net/tun").exists():
        return "the pretend Wi-Fi needs /dev/net/tun"
    if subprocess.run(["unshare", "--net", "--time", "true"], capture_output=True).returncode:
        return "the pretend Wi-Fi needs the right to make network and time namespaces"
    return None


OBSTACLE = obstacle()
needs_namespaces = pytest.mark.skipif(OBSTACLE is not None, reason=OBSTACLE or "")
needs_firewall = pytest.mark.skipif(not shutil.which("nft"), reason="needs nft, from nftables")


def address(laptop):
    return f"192.168.77.{laptop}"


def vpn_address(laptop):
    return f"10.8.0.{laptop}"


class Lan:
    address = staticmethod(address)
    vpn_address = staticmethod(vpn_address)

    def __init__(self, laptops=0, name=""):
        self.laptops = laptops
        self.name = name or f"gorilla-{secrets.token_hex(4)}"
        self.folder = Path(tempfile.gettempdir(), f"{self.name}.lan")
        self._links_file = self.folder / "links.json"
        self._relays = []  # The processes of the access point and of any VPN.

    def __enter__(self):
        self.up()
        return self

    def __exit__(self, *_):
        self.down()

    def namespace(self, laptop):
        return f"{self.name}-{laptop}"

    def home(self, laptop):
        return self.folder / f"home{laptop}"

    def links(self):
        return {int(n): link for n, link in json.loads(self._links_file.read_text()).items()}

    def link(self, laptop, **changes):
        if unknown := changes.keys() - CLEAN_LINK.keys():
            raise ValueError(f"unknown {sorted(unknown)}: a link has {sorted(CLEAN_LINK)}")
        links = self.links()
        links[laptop].update(changes)
        draft = self.folder / "links.draft"
        draft.write_text(json.dumps(links))
        draft.replace(self._links_file)

    def command(self, laptop, *words):
        """The argv that runs `words` on a laptop. Laptop N's clock is N * 1000 s ahead."""
        homes = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
        return [
            *("ip", "netns", "exec", self.namespace(laptop)),
            *("unshare", "--time", f"--monotonic={laptop * 1000}"),
            # `nohup` and background jobs ignore some signals, and children inherit that.
            *("env", "--default-signal"),
            *(f"--unset={name}" for name in homes),
            f"HOME={self.home(laptop)}",
            *words,
        ]

    def inside(self, laptop, call):
        """Call it on that laptop's network, as are the threads and sockets that it makes."""

        def enter_and_call():
            with Path("/run/netns", self.namespace(laptop)).open() as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
            return call()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(enter_and_call).result()

    def ip(self, laptop, *commands):
        """Run `ip` commands on a laptop, such as "link set wlan0 down"."""
        batch = ["ip", "-n", self.namespace(laptop), "-batch", "-"]
        subprocess.run(batch, input="\n".join(commands), text=True, check=True)

    def firewall(self, laptop, incoming="", outgoing=""):
        """Give it these nftables rules, such as "drop", in place of the last."""
        chains = "".join(
            f"chain {hook} {{ type filter hook {hook} priority 0; {side} lo accept; {rules}\n}}\n"
            for hook, side, rules in (("input", "iif", incoming), ("output", "oif", outgoing))
        )
        rules = f"flush ruleset\ntable inet wall {{\n{chains}}}\n"
        nft = ["ip", "netns", "exec", self.namespace(laptop), "nft", "-f", "-"]
        subprocess.run(nft, input=rules, text=True, check=True)

    def readdress(self, laptop, new):
        """Give its Wi-Fi adapter this address in place of the last, or none."""
        self.ip(laptop, "address flush dev wlan0")
        if new:
            self.ip(
                laptop, f"address add {new}/24 broadcast + dev wlan0", "route add default dev wlan0"
            )

    def vpn(self, *laptops):
        """Join these laptops by a routed link that carries no multicast, whatever their islands."""
        ends = (f"{laptop}={self.namespace(laptop)}" for laptop in laptops)
        self._start_relay(VPN, str(VPN_ROUND_TRIP / 2), *ends)
        for laptop in laptops:
            own = f"address add {vpn_address(laptop)}/32 dev tun0"
            self.ip(laptop, own, "link set tun0 up", f"route add {vpn_address(0)}/24 dev tun0")

    def up(self):
        self.folder.mkdir()
        laptops = range(1, self.laptops + 1)
        self._links_file.write_text(json.dumps(dict.fromkeys(laptops, CLEAN_LINK)))
        try:
            for laptop in laptops:
                self.home(laptop).mkdir()
                subprocess.run(["ip", "netns", "add", self.namespace(laptop)], check=True)
            self._start_relay(ACCESS_POINT, self._links_file, *map(self.namespace, laptops))
            for laptop in laptops:
                wlan = f"link set wlan0 address 02:00:00:00:00:{laptop:02x} up"
                self.ip(laptop, "link set lo up", wlan)
                self.readdress(laptop, address(laptop))
        except BaseException:
            self.down()
            raise

    def down(self):
        """End the relays and whatever still runs on the laptops, and remove them."""
        namespaces = [self.namespace(laptop) for laptop in self.links()]
        namespaces = [name for name in namespaces if Path("/run/netns", name).exists()]
        pids = [file.read_text() for file in self.folder.glob("*.pid")]
        for namespace in namespaces:
            pids += subprocess.check_output(["ip", "netns", "pids", namespace], text=True).split()
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        for relay in self._relays:
            relay.communicate()
        for namespace in namespaces:
            subprocess.run(["ip", "netns", "del", namespace], check=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start_relay(self, script, *arguments):
        log_file = self.folder / f"{script.stem}.log"
        with log_file.open("w") as log:
            relay = subprocess.Popen(
                ["unshare", "--net", sys.executable, "-I", script, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        self._relays.append(relay)
        (self.folder / f"{relay.pid}.pid").write_text(str(relay.pid))
        if not relay.stdout.readline():
            raise RuntimeError(f"{script.name} did not start: {log_file.read_text()}")


def main(words):
    if OBSTACLE:
        sys.exit(OBSTACLE)
    lan = Lan(name=os.environ.get("LAN_NAME", "gorilla"))
    match words:
        case ["up", laptops] if not lan.folder.exists():
            lan.laptops = int(laptops)
            lan.up()
        case ["up", _]:
            sys.exit(f"{lan.name} is already up")
        case ["run" | "link" | "vpn" | "down", *_] if not lan.folder.exists():
            sys.exit(f"{lan.name} is not up")
        case ["run", laptop, *command] if command:
            os.execvp("ip", lan.command(int(laptop), *command))
        case ["link", laptop, *changes]:
            pairs = (change.split("=") for change in changes)
            lan.link(int(laptop), **{key: float(value) for key, value in pairs})
        case ["vpn", *laptops] if laptops:
            lan.vpn(*map(int, laptops))
        case ["down"]:
            lan.down()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
