"""The base of the values that games are written with."""

from dataclasses import dataclass, field
from typing import Any, Self, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Immutable:
    """A base whose subclasses are frozen dataclasses, without their authors having to say so."""

    def __init_subclass__(cls) -> None:
        try:
            dataclass(frozen=True, repr=False)(cls)
        except ValueError as error:  # Its advice would lead to a state that cannot be hashed.
            raise ValueError(str(error).replace("default_factory", "a tuple or a frozenset")) from None

    def replace(self, **changes: Any) -> Self:
        """A copy with some attributes changed."""
        # Five times as fast as dataclasses.replace, and every move comes through here.
        copy = _new(type(self))
        _set_state(copy, state := self.__dict__ | changes)
        if len(state) != len(self.__dict__):
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no annotated attribute {unknown}")
        return copy


# `object.__setattr__` does the same, and takes longer than the copying.
_new, _set_state = object.__new__, vars(Immutable)["__dict__"].__set__
