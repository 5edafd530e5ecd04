"""Ogre/G.E.V. with miniatures, and Godzilla 2076: one module for each subject of the rulebook."""
