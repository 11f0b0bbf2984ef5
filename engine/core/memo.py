"""Keep what was worked out from a frozen object on that object, for as long as it lives."""

from collections.abc import Callable
from functools import wraps
from typing import cast


def memoised[Function: Callable[..., object]](function: Function) -> Function:
    """By the identity of the first argument, since hashing a page takes longer than most work on it."""

    @wraps(function)
    def remembering(owner: object, *arguments: object) -> object:
        memo, key = vars(owner), f"{function.__module__}.{function.__name__}{arguments}"
        if key not in memo:
            memo[key] = function(owner, *arguments)
        return memo[key]

    return cast(Function, remembering)
