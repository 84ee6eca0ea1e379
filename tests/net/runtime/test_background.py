import asyncio
import threading

import pytest

from net.runtime.background import in_background


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        asyncio.run(in_background(lambda: 1 / 0))


def test_a_call_that_hangs_holds_up_no_other():
    async def both():
        freed = threading.Event()
        return await asyncio.gather(in_background(lambda: freed.wait(30)), in_background(freed.set))

    assert asyncio.run(both()) == [True, None]


def test_threads_are_used_again():
    async def many():
        return {await in_background(threading.current_thread) for _ in range(100)}

    assert len(asyncio.run(many())) < 100
