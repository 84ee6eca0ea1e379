"""What is kept of others' records, with zeroconf's cache and no socket."""

import asyncio
from types import SimpleNamespace

import pytest
from zeroconf import DNSCache, RecordUpdate, current_time_millis
from zeroconf.asyncio import AsyncServiceInfo

from net.runtime.records import MAX_RECORDS, SERVICE, MdnsRecords

ALIVE = ("10.0.0.2", 1)


def having_heard(*tables, **properties):
    """Each table is a name and a port. Only the one at `ALIVE` answers."""
    records = MdnsRecords("ours", ALIVE.__eq__, lambda is_a_change: None)
    zeroconf = SimpleNamespace(cache=DNSCache())

    async def hear():
        for name, port in tables:
            where = {"port": port, "server": "x.local.", "parsed_addresses": [ALIVE[0]]}
            where["properties"] = properties
            info = AsyncServiceInfo(SERVICE, f"{name}.{SERVICE}", **where)
            heard = [info.dns_pointer(), info.dns_service(), info.dns_text(), *info.dns_addresses()]
            for record in heard:
                record.created = current_time_millis()
            zeroconf.cache.async_add_records(heard)
            update = RecordUpdate(heard[0], None)
            records.async_update_records(zeroconf, current_time_millis(), [update])
            await asyncio.sleep(0)

    asyncio.run(hear())
    return records


def known(records):
    return [pointer.alias.partition(".")[0] for pointer in records.known_answers()]


def test_a_fresh_round_asks_again_for_a_table_that_does_not_answer():
    records = having_heard(("alive", 1), ("dead", 2), ("ours", 3))
    assert known(records) == ["alive", "dead"]
    records.doubt()
    assert known(records) == ["alive"]


def test_an_answer_with_less_than_half_its_life_left_is_not_listed():
    records = having_heard(("alive", 1))
    (pointer,) = records.known_answers()
    pointer.created -= pointer.ttl * 501
    assert known(records) == []


def test_a_crowd_of_dead_records_does_not_push_out_a_table_that_answers():
    records = having_heard(("alive", 1), *((f"dead{n}", n) for n in range(2, 60)))
    assert len(records.found) == MAX_RECORDS
    assert list(records.found)[:2] == [(ALIVE[0], 59), ALIVE]


@pytest.mark.parametrize(
    ("announced", "read"), [("Bureau 2", "Bureau 2"), ("", ""), (b"\x1b\xffA", "\ufffdA")]
)
def test_a_record_gives_its_tables_name_as_clean_text(announced, read):
    assert having_heard(("alive", 1), table=announced).found == {ALIVE: read}
