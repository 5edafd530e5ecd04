"""The commands that Godzilla 2076 adds to the command line."""

from assistant.games.ogre.cli import attack_odds, locate, odds_advice, print_command, simulate

COMMANDS = [locate.locate, print_command.print_pdf, simulate.simulate]
ODDS_COMMANDS = [attack_odds.attack, *odds_advice.COMMANDS]
