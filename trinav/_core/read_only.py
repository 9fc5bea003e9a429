"""Public fields that are set once, because other objects keep what they read from them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)


class _SetOnce:
    """It has no `__get__`, so a read goes straight to the instance's `__dict__`, which is also what is pickled."""

    def __init__(self, name: str, cure: str) -> None:
        self._name = name
        self._cure = cure

    def __set__(self, instance: Any, value: object) -> None:
        if self._name in instance.__dict__:
            self.__delete__(instance)
        instance.__dict__[self._name] = value

    def __delete__(self, instance: Any) -> None:
        raise AttributeError(f"a {type(instance).__name__}'s {self._name} cannot be changed; {self._cure}")


def read_only(*names: str, cure: str) -> Callable[[_Class], _Class]:
    """A class decorator: these fields raise AttributeError once `__init__` has set them."""

    def decorate(kind: _Class) -> _Class:
        for name in names:
            setattr(kind, name, _SetOnce(name, cure))
        return kind

    return decorate
