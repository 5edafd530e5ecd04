"""Ogre's play screen."""
