"""Each benchmark prints its figures through these, and exits 1 if any of them missed."""

MS = 1000


def verdict(what, met):
    print(f"{what}  {'ok' if met else 'MISSED'}", flush=True)
    return met


def beside(what, floor, ours, unit, *, times=None, most=None):
    """The target is so many `times` the floor, or else at `most` so much."""
    target = f"{times}x" if times else f"{most} {unit}"
    figures = f"{floor:8.2f} {ours:8.2f} {unit:3} {ours / floor:8.3f}x"
    met = ours <= (times * floor if times else most)
    return verdict(f"{what:48}{figures}  (at most {target})", met)
