from itertools import combinations

from net.model.shares import Share, commitment_to, rebuild, sealed, share_of, table_key

SEED = bytes(range(32))


def test_any_two_shares_rebuild_the_seed_and_a_false_one_does_not():
    shares, commitment = {seat: share_of(SEED, seat) for seat in range(7)}, commitment_to(SEED)
    assert {rebuild(dict(pair), commitment) for pair in combinations(shares.items(), 2)} == {SEED}
    assert rebuild({0: shares[0], 1: shares[2]}, commitment) is None
    assert rebuild({0: shares[0]}, commitment) is None


def test_a_sealed_share_opens_only_with_the_key_and_the_challenge():
    share, key = Share(1, share_of(SEED, 1)), table_key(SEED)
    hidden = sealed(share, key, b"asked")
    assert sealed(hidden, key, b"asked") == share
    assert share not in (
        hidden,
        sealed(hidden, bytes(32), b"asked"),
        sealed(hidden, key, b""),
    )
