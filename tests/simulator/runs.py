"""Each kind of simulated run, by name, and a way to try one seed of it."""

from collections import Counter
from functools import partial

from engine.game import Rules
from tests.simulator.chaos import Chaos
from tests.simulator.evening import Evening
from tests.simulator.family import Family
from tests.simulator.phone_chaos import PhoneChaos

RUNS = {"evening": Evening, "family": Family, "game": Chaos, "phones": PhoneChaos}
RUNS |= {rules.value: partial(Chaos, rules=rules) for rules in (Rules.QUICK, Rules.TWINS)}
RUNS["twins-phones"] = partial(PhoneChaos, rules=Rules.TWINS)


def attempt(seed, run=Chaos):
    """Returns the seed, how often each fault struck, and the error that ended the run or None."""
    try:
        return seed, run(seed).run().faults, None
    except Exception as error:
        return seed, Counter(), f"{type(error).__name__}: {error}"
