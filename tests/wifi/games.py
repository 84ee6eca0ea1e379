"""Starting a game between bots, and checking that they all saw the same one."""


def under_way(wifi, laptops, *flags):
    """The host and the guests of a game whose first card has been played."""
    bots = [wifi.bot(laptop, "--start-at", laptops, *flags) for laptop in range(1, laptops + 1)]
    return once_playing(wifi, bots)


def once_playing(wifi, bots):
    wifi.until(lambda: all(bot.saw("play") for bot in bots))
    return host_and_guests(bots)


def host_and_guests(bots):
    (host,) = (bot for bot in bots if bot.name == bots[0].table["host"])
    return host, [bot for bot in bots if bot is not host]


def new_host(wifi, survivors):
    """The name of the one of them whom they all come to follow."""
    names = [{bot.name} for bot in survivors]
    wifi.until(lambda: {bot.table["host"] for bot in survivors} in names)
    return survivors[0].table["host"]


def is_waiting(bot):
    return any("waiting for" in line for line in bot.complaints)


def takes_a_turn(wifi, name, bots):
    """Wait until they have all seen that player take a turn, from now on."""
    seat, shown = bots[0].table["seats"].index(name), max(len(bot.events) for bot in bots)

    def is_its_turn(event):
        moves = event["event"] == "play" or event.get("reason") == "stuck"
        return moves and event["seat"] == seat

    wifi.until(lambda: all(any(map(is_its_turn, bot.events[shown:])) for bot in bots))


def assert_play_goes_on(wifi, bots, cut_short=()):
    """For a table of two, whose third seat is a built-in bot too leisurely to wait for a win."""
    for bot in bots:
        takes_a_turn(wifi, bot.name, bots)
    stories = [[_public(event) for event in bot.events] for bot in (*bots, *cut_short)]
    longest = max(stories, key=len)
    assert stories == [longest[: len(story)] for story in stories]


def assert_one_game(wifi, bots, cut_short=()):
    """They all finish, with the game that the first has saved. Returns it, with all cards open."""
    assert [bot.finish().status for bot in bots] == [0] * len(bots), bots
    replay = wifi.run(bots[0].laptop, "replay")
    assert replay.status == 0, replay
    game = replay.events
    assert (game[0]["event"], game[-1]["event"]) == ("deal", "win")
    for bot in bots:
        assert len(bot.events) == len(game), bot
    for bot in (*bots, *cut_short):
        assert _filled_in(bot.events, game) == game[: len(bot.events)], bot.name
    return game


def _public(event):
    sizes = {"cards": len(event.get("cards", ())), "hands": list(map(len, event.get("hands", ())))}
    return {**event, **sizes}


def _filled_in(seen, truth):
    """`seen`, with each hidden card replaced by the true one."""
    match seen, truth:
        case None, str():
            return truth
        case list(), list() if len(seen) <= len(truth):
            return [_filled_in(*pair) for pair in zip(seen, truth, strict=False)]
        case dict(), dict():
            return {key: _filled_in(value, truth.get(key)) for key, value in seen.items()}
    return seen
