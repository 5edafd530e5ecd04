"""Ogre/G.E.V. with miniatures, and Godzilla 2076."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="ogre",
    title="Godzilla 2076",
    tagline="Ogre miniatures against the monster.",
    other_names=("Godzilla", "Gojira", "ゴジラ", "G.E.V.", "Ogres", "Ogre/G.E.V.", "Ogre Miniatures"),
    own_folders={
        "monsters": "monster",
        "units": "unit",
        "rules": "rules",
        "forces": "force",
        "collections": "collection",
    },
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
    # Godzilla's published scenarios come first, then the published ideas, and then the Ogre battles.
    leading_scenarios=(
        "tokyo-even",
        "tokyo",
        "tokyo-dumb",
        "tokyo-ogre",
        "monster-hunt",
        "duel-redux",
        "party-crasher",
        "ogre-attack",
        "mark-3-attack",
        "mark-5-attack",
        "gev-escort",
        "ogre-defending",
        "ogre-duel",
        "mini-breakthrough",
        "breakthrough",
        "breakthrough-advanced",
        "raid",
        "ceasefire-collapse",
        "train",
    ),
    unlisted_scenarios=("record-sheets",),
)
