"""The commands that Godzilla 2076 adds to the command line."""

from assistant.games.ogre.cli import attack_odds, decision_odds, print_command, simulate

COMMANDS = [print_command.print_pdf, simulate.simulate]
ODDS_COMMANDS = [attack_odds.attack, *decision_odds.COMMANDS]
