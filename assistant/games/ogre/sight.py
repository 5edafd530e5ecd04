"""Lines of fire (OG-25, GZ-16). Each answer names what is in the way, if the map knows of anything."""

from assistant.games.ogre.state import Monster, State, Unit


def blocking_breath(state: State, monster: Monster, target: str) -> str | None:
    return None


def blocking_laser(state: State, laser: Unit, target: str) -> str | None:
    return None
