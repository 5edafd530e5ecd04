"""What answers a command."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.values import Value
from assistant.games.ogre.state import State


class Rule(NamedTuple):
    apply: Callable[[State, Any, Step], State]
    objections: Callable[[State, Any], Iterable[Objection]] = lambda state, command: ()


Rules = dict[type[Value], Rule]
