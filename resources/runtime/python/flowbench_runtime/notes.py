"""Warnings for the run's record, of what was imitated or ignored."""

from collections.abc import Callable

_listeners: list[Callable[[str], object]] = []


def listen(listener: Callable[[str], object]) -> None:
    _listeners.append(listener)


def note(text: str) -> None:
    for listener in _listeners:
        listener(text)
