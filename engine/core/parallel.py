"""Work on a few items at once, in order, without running far ahead of whoever takes the results."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

CORES = min(8, os.process_cpu_count() or 1)


def in_order[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int = CORES
) -> Iterator[Future[Result]]:
    pool, pending = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft()
        while pending:
            yield pending.popleft()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
