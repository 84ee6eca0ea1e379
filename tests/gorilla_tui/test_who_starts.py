from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone


@plays
async def test_all_three_lobbies_say_who_starts_and_that_it_should_be_the_youngest(tmp_path):
    scene = Evening().scene()
    laptop, page = StagedLaptop(tmp_path / "plain", scene), StagedPhone(scene).content
    laptop.app.narrate()
    async with staged(tmp_path) as sitter:
        await sitter.tell(scene)
        for shown in (sitter.text, laptop.lines, page.who_starts):
            assert "Zoé starts. By the rules, it should be the youngest." in shown
        assert "► child · starts" in sitter.text
    assert [seat.turn for seat in page.seats] == [False, False, True, False]
