"""Draws the PDF sheets, templates and reports of Ogre and Godzilla games."""
