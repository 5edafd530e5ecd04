"""What Ogre and Godzilla games print."""
