"""Ogre/G.E.V. with miniatures, and Godzilla 2076."""
