"""What answers a command."""

from assistant.engine.commands import Rule as Rule
from assistant.engine.values import Value
from assistant.games.ogre.state import State

Rules = dict[type[Value], Rule[State]]
