"""The forecast's pages."""

from assistant.web.ogre.forecast.pages import blueprint

__all__ = ["blueprint"]
