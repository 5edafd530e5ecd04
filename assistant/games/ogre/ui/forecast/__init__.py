"""The forecast's pages."""

from assistant.games.ogre.ui.forecast.pages import blueprint

__all__ = ["blueprint"]
