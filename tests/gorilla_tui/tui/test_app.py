import asyncio
import threading

import pytest
from msgspec.structs import replace
from textual import events

from gorilla_tui.storage.settings import SettingsFile
from net.api.intents import PlaySolo, SetProfile, Sit
from net.api.scene import Problem, ProblemKind, Scene
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import make_app, plays, sit_at, staged, without_secrets


@plays
async def test_the_name_is_asked_once_and_before_anything_is_sent(tmp_path):
    async with staged(tmp_path, settings={}, first=PlaySolo()) as sitter:
        await sitter.press("enter")
        assert sitter.sent == []
        await sitter.press(*"Zoé", "space", *"qx", "backspace", "enter")
        assert without_secrets(sitter.sent) == [SetProfile("Zoé q"), PlaySolo()]
    async with staged(tmp_path, settings={}) as sitter:
        assert "Hello, Zoé q!" in sitter.text


@plays
async def test_a_pasted_name_is_cleaned_and_cut(tmp_path):
    async with staged(tmp_path, settings={}) as sitter:
        sitter.app.post_message(events.Paste("\x1b[2J\u202eAb\n" + "c" * 500))
        await sitter.settle()
        await sitter.press("enter")
        assert without_secrets(sitter.sent) == [SetProfile("[2JAb cccccccccc")]


@plays
async def test_a_name_from_the_command_line_is_used_and_not_stored(tmp_path):
    async with staged(tmp_path, name="Guest") as sitter:
        await sitter.choose("More", "Settings", "Bell on your turn")
        assert without_secrets(sitter.sent) == [SetProfile("Guest")]
    assert SettingsFile(tmp_path / "settings.toml").values.name == "Ana"


@plays
async def test_a_laptop_that_only_watches_is_asked_no_name(tmp_path):
    async with staged(tmp_path, settings={}, first=Sit(spectate=True)) as sitter:
        assert without_secrets(sitter.sent) == [SetProfile("Laptop"), Sit(spectate=True)]


@plays
async def test_what_is_told_before_the_app_runs_is_not_lost(tmp_path):
    app = make_app(tmp_path, lambda intent: None)
    notifications = (Problem(ProblemKind.CANNOT_SAVE, "disk full"),)
    teller = threading.Thread(target=app.tell, args=(Evening().arrange().scene(), notifications))
    teller.start()
    teller.join()
    async with sit_at(app) as sitter:
        assert "disk full" in sitter.text
        assert sitter.screen == "Table"


@plays
async def test_being_turned_away_from_the_table_of_a_flag_ends_the_app(tmp_path):
    async with staged(tmp_path, first=Sit(name="Den")) as sitter:
        await sitter.tell(Scene(), Problem(ProblemKind.LOCKED, sent_home=True))
    assert sitter.app.return_code == 1
    assert "locked" in sitter.app.state.failure


@plays
async def test_being_sent_home_later_only_says_why(tmp_path):
    async with staged(tmp_path, first=Sit(name="Den")) as sitter:
        await gallery.lobby(sitter)
        await sitter.tell(Scene(), Problem(ProblemKind.REMOVED, sent_home=True))
        assert "removed you" in sitter.text
        assert (sitter.screen, sitter.app.return_code) == ("Home", None)


@plays
async def test_a_crash_of_the_laptop_ends_the_app_with_its_report(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(), Problem(ProblemKind.CRASHED, "KeyError"))
    assert sitter.app.return_code == 1
    assert "KeyError" in sitter.app.state.failure


@plays
async def test_a_crash_report_holds_no_values(tmp_path, capfd):
    def do(intent):
        seed = "top" + "secret"
        if isinstance(intent, PlaySolo):
            raise KeyError(seed)

    app = make_app(tmp_path, do)
    with pytest.raises(KeyError):
        async with sit_at(app):
            app.post_message(events.Key("s", "s"))
            app.post_message(events.Key("1", "1"))
            async with asyncio.timeout(60):
                while app.return_code is None:
                    await asyncio.sleep(0.005)
    assert app.return_code == 1
    assert "KeyError" in app.state.failure
    assert "topsecret" not in app.state.failure + "".join(capfd.readouterr())


@plays
async def test_the_young_child_switch_of_a_table_stays_at_that_table(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await Evening().show(sitter)
        await sitter.tell(
            replace(game.scene(), table=gallery.with_member(game.table, 0, child=True))
        )
        assert without_secrets(sitter.sent) == [SetProfile("Ana", child=False)]
    assert not SettingsFile(tmp_path / "settings.toml").values.child


@plays
async def test_a_win_goes_on_the_record_once(tmp_path):
    async with staged(tmp_path) as sitter:
        for _ in range(2):
            await gallery.win(sitter)
            await sitter.tell(Scene())
        assert "1 game · 1 win" in sitter.text


@plays
async def test_a_wrong_setting_is_named_on_the_screen(tmp_path):
    (tmp_path / "settings.toml").write_text('name = "Ana"\nbell = "loud"\n')
    async with staged(tmp_path, settings={}) as sitter:
        assert 'bell = "loud"' in sitter.text


@plays
async def test_keys_that_follow_quitting_do_nothing(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.burst("q", "h", "s")
    assert (sitter.app.return_code, sitter.sent[1:]) == (0, [])


@plays
async def test_a_key_at_home_looks_for_tables_afresh_and_one_at_a_table_does_not(tmp_path):
    looks = []
    async with staged(tmp_path, look_again=lambda: looks.append(1)) as sitter:
        await sitter.until(lambda: looks == [1])  # discovery starts after the first paint
        await sitter.press("down")
        await gallery.lobby(sitter)
        await sitter.press("down")
    assert looks == [1, 1]
