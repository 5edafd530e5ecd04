"""Gives each team's score as the screen, the report and printed pages show it."""

from dataclasses import dataclass

from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.score import ScoreLine, score_lines, scores
from assistant.games.ogre.rules.victory.scoring_words import scoring_in_words
from assistant.games.ogre.rules.victory.side_goals import team_name


@dataclass(frozen=True, slots=True)
class TeamScore:
    """A team's score, which is shown under its first `side`. `terms` say what it scores that is unusual."""

    side: str
    name: str
    colour: str
    points: float
    lines: list[ScoreLine]
    terms: str


def team_scores(state: State) -> list[TeamScore]:
    scenario, found = state.scenario, dict[str, TeamScore]()
    for side, team in scenario.teams.items():
        if team not in found:
            allies = (each for each in scenario.sides if state.are_allies(side, each.id))
            terms = " ".join(words for each in allies for words in scoring_in_words(state.rules, each.score))
            name, colour = team_name(scenario, side), side_colour(state, side)
            found[team] = TeamScore(side, name, colour, scores(state)[side], score_lines(state, side), terms)
    return list(found.values())


def scores_in_words(state: State) -> str:
    """Writes the score in a line, such as "West 108, East 33"."""
    return ", ".join(f"{team.name} {team.points}" for team in team_scores(state))
