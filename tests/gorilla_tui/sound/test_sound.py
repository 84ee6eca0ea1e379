import io
import subprocess
import sys
import threading
import time
import wave
from array import array
from math import inf
from queue import Empty, SimpleQueue

import pytest

from gorilla_tui.sound import RATE, Sound, mixer, speaker
from gorilla_tui.sound.compose import encoded
from gorilla_tui.sound.mixer import mixed


def samples_of(sound):
    with wave.open(sound.path) as clip:
        assert clip.getparams()[:3] == (1, 1, RATE)
        return clip.readframes(clip.getnframes())


@pytest.mark.parametrize("sound", Sound)
def test_each_clip_is_what_the_script_makes(sound):
    assert list(samples_of(sound)) == pytest.approx(list(encoded(sound)), abs=1)


def test_the_roar_is_loud_within_ten_milliseconds():
    assert max(abs(sample - 128) for sample in samples_of(Sound.ROAR)[: RATE // 100]) > 64


def test_sounds_overlap_and_then_there_is_silence():
    arriving = SimpleQueue()
    next(stream := mixed(arriving))
    arriving.put(iter([0.5] * 3))
    assert [*array("f", stream.send(2))] == [0.5, 0.5]
    arriving.put(iter([0.25] * 2))
    assert [*array("f", stream.send(3))] == [0.75, 0.25, 0]
    assert [*array("f", stream.send(2))] == [0, 0]


def use(monkeypatch, script, *sounds):
    """A speaker on this stand-in for the mixer, from its opening to its end."""
    popen, before = subprocess.Popen, set(threading.enumerate())
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **kw: popen([sys.executable, "-c", script], **kw)
    )
    monkeypatch.setattr(speaker, "STALE", 600)
    (out := speaker.Speaker()).keep_open(True)
    (thread,) = set(threading.enumerate()) - before
    for sound in sounds:
        out.play(sound, 50)
    out.keep_open(False)
    thread.join(60)
    assert not thread.is_alive()


def test_the_mixer_is_told_each_sound_and_ends_when_the_speaker_closes(monkeypatch, tmp_path):
    log = tmp_path / "log"
    script = f"import sys; print(flush=True); open({str(log)!r}, 'w').write(sys.stdin.read())"
    use(monkeypatch, script, Sound.ROAR, Sound.WIN)
    assert log.read_text() == "roar 0.25\nwin 0.25\n"


@pytest.mark.parametrize("start", ["pass", "print(flush=True)"])
def test_a_missing_or_crashing_device_says_nothing(monkeypatch, capfd, start):
    use(monkeypatch, f"{start}; raise OSError('ALSA lib: no card')", *[Sound.CARD] * 20_000)
    assert capfd.readouterr() == ("", "")


def test_a_mixer_that_has_died_is_started_again(monkeypatch, tmp_path):
    log, popen = tmp_path / "log", subprocess.Popen
    script = f"print(flush=True); open({str(log)!r}, 'a').write(input() + ',')"
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **kw: popen([sys.executable, "-c", script], **kw)
    )
    monkeypatch.setattr(speaker, "RETRY", 0)
    (out := speaker.Speaker()).keep_open(True)
    for _ in range(6000):
        if log.exists() and log.read_text().count(",") >= 2:
            break
        out.play(Sound.ROAR, 50)
        time.sleep(0.01)
    out.keep_open(False)
    assert log.read_text().startswith("roar 0.25,roar 0.25,")


def test_the_mixer_ends_once_its_device_stops_asking_for_samples(monkeypatch):
    def exit_(status):
        raise SystemExit(status)

    monkeypatch.setattr(mixer, "DEAD", 0.01)
    monkeypatch.setattr(mixer.os, "_exit", exit_)
    (running := threading.Event()).set()
    with pytest.raises(SystemExit):
        mixer.end_when_dead(running, threading.Event())


def test_the_device_rests_after_a_lull_until_something_happens():
    class Requests(list):
        def get(self, timeout):
            if (item := self.pop(0)) == "lull":
                assert timeout == speaker.IDLE_SECONDS
                raise Empty
            return item and (item, inf)

    speaker.Speaker()._pass_on(
        Requests(["wake", "lull", "wake", "wake", "lull", "roar 1", None]), mixer := io.BytesIO()
    )
    assert mixer.getvalue().decode().splitlines() == ["rest", "wake", "rest", "roar 1"]
