"""The rules of Ogre/G.E.V. and Godzilla 2076, grouped by subject."""
