"""Battle Kaiju: a brawl between teams of three, with the board and the cards on the table."""
