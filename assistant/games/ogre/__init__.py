"""Ogre/G.E.V. with miniatures, and Godzilla 2076."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="ogre",
    title="Godzilla 2076",
    tagline="Ogre miniatures against the monster.",
    other_names=("Godzilla", "Gojira", "ゴジラ", "G.E.V.", "Ogres", "Ogre/G.E.V.", "Ogre Miniatures"),
    own_folders={"monsters": "monster", "rules": "rules", "forces": "force"},
    addresses=(
        "/forecast",
        "/house-rules",
        "/monsters",
        "/odds",
        "/photos",
        "/print",
        "/sheets",
        "/solo",
        "/tables",
        "/tracking",
    ),
    top_links={"/odds": "Ogre odds"},
    # The published scenarios come first, and then the published ideas.
    leading_scenarios=(
        "tokyo-even",
        "tokyo",
        "tokyo-dumb",
        "tokyo-ogre",
        "monster-hunt",
        "duel-redux",
        "party-crasher",
        "ogre-attack",
    ),
    unlisted_scenarios=("record-sheets",),
)
