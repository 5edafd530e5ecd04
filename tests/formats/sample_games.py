"""Plays the games for the format fixtures: each kind half way, ended, and waiting for an answer."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.session import SeatChange
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.random_game import SCENARIOS, RandomGame
from tests.web.screen import Device

CHANGES = 60


def play_sample_games(service):
    return [
        *_half_way(service),
        *_waiting(service),
        *_ended(service),
        *_with_extras(service),
        *_without_a_map(service),
        *_after_a_photo(service),
        *_battles(service),
        _solo_in_tally(service),
    ]


def _half_way(service):
    """Plays each kind of game half way, and leaves it with a step to redo."""
    random_games = [RandomGame(service, scenario) for scenario in (*SCENARIOS, "tokyo-ogre")]
    random_games.append(
        RandomGame(service, "tokyo", 1, {"deployment": "none", "bots": {"godzilla": "smart"}})
    )
    random_games[0].lay_plain_photo()
    for random_game in random_games:
        random_game.play(CHANGES)
        random_game.send({"type": "note", "text": "Tea at 9: ゴジラ"})
        with suppress(Refusal):
            random_game.send({"type": "undo"}, next(iter(random_game.tokens.values()), None))
    return random_games


def _waiting(service):
    overrun, flight = RandomGame(service, "tokyo"), RandomGame(service, "tokyo")
    state = overrun.send({"type": "move", "to": {"godzilla": [24, 2]}})[2].state
    overrun.send({"type": "overrun", "movers": list(state.monsters), "holders": list(state.units)[:3]})
    assert overrun.send({"type": "overrun_pass"})[2].state.overrun
    launcher = next(unit for unit in state.units.values() if unit.has_missile)
    flight.send({"type": "move", "to": {"godzilla": [24, 2]}})
    flight.send({"type": "correct_turn", "turn": 3, "side": launcher.side, "phase": "fire"})
    assert flight.send({"type": "launch", "launcher": launcher.id, "at": [24, 2]})[2].state.flight
    cards = RandomGame(service, "king-of-tokyo", setup={"deals": True})
    _play_until(cards, lambda state: state.question and any(each.cards for each in state.monsters))
    return [
        overrun,
        flight,
        cards,
        _asking_to_rewind(service),
        RandomGame(service, "tokyo", setup={"deployment": "by_hand"}),
        RandomGame(service, "rockets-and-rayguns", setup={"deployment": "by_hand"}),
        RandomGame(service, "battle-kaiju", setup={"draft": "by_hand"}),
    ]


def _asking_to_rewind(service):
    """Leaves a game with a pending rewind request, a wrong PIN attempt and a third device's
    claim to a seat.
    """
    random_game = RandomGame(service, "megazilla")
    _play_until(random_game, lambda state: state.turn > 1)
    seat, token = next(iter(random_game.tokens.items()))
    random_game.send({"type": "rewind", "step": 0}, token)
    service.change_seats(random_game.id, [SeatChange(action="set_pin", pin="1954")], token)
    service.change_seats(random_game.id, [SeatChange(action="take", seat=seat, pin="2076")], None)
    seats = service.change_seats(random_game.id, [SeatChange(action="take", seat=seat)], None)[0].seats
    assert seats.request
    assert seats.all[seat].claim
    return random_game


def _ended(service):
    """Ends a game of each kind. Megazilla's secrets go into a save file only once it has ended."""
    ogre, megazilla = RandomGame(service, "tokyo"), RandomGame(service, "megazilla", 1)
    rockets = RandomGame(service, "rockets-and-rayguns", setup={"deployment": "none"})
    king, battle = RandomGame(service, "king-of-tokyo", 1), RandomGame(service, "battle-kaiju")
    assert ogre.send({"type": "end_game", "how": "called"})[2].state.ending
    _play_until(megazilla, lambda state: state.ending)
    assert rockets.send({"type": "concede", "side": "rebels"})[2].state.conceded
    _play_until(king, lambda state: state.phase == "over")
    assert battle.send({"type": "concede", "team": "Red"})[2].state.is_over
    return [ogre, megazilla, rockets, king, battle]


def _with_extras(service):
    """Leaves games with a half-entered volley and dice tray, a ticked row and a move of 6 cm."""
    volley, tray = RandomGame(service, "tokyo"), RandomGame(service, "king-of-tokyo")
    volley.send({"type": "place", "to": {"godzilla": [24, 14.5 + 6 / 2.54]}})
    volley.send({"type": "move", "to": {"godzilla": [24, 14.5]}})
    volley.send({"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"})
    tray.send({"type": "begin"})
    with TemporaryDirectory() as folder:
        client = joined_client(create_app(service, AccessKey(Path(folder), KEY)))
        device = Device(client, volley.id)
        device.send(tick=["a-row", True])
        device.send(set={"picked": ["howitzer-1", "howitzer-2", "heavy-tank-1"], "one_by_one": True})
        assert "Roll under way" in device.roll(5, index=1)
        assert "Roll under way" in Device(client, tray.id).send(tap="A")
    return [volley, tray]


def _without_a_map(service):
    """Leaves a game in Tally, after a fistful of dice, and some record sheets."""
    tally = RandomGame(service, "tokyo", setup={"tracking": "tally"})
    fire = {"type": "fire", "kinds": {"gev": 3}, "target": "godzilla", "one_by_one": True, "hits": {"gev": 2}}
    tally.send({"type": "move_on", "side": "defenders", "phase": "fire", "then": fire})
    assert tally.send({"type": "move_on", "side": "godzilla"})[2].state.last_fired
    sheets = RandomGame(service, "record-sheets", setup={"models": ["godzilla", "godzilla", "mark-5"]})
    sheets.send({"type": "rename", "labels": {"godzilla-2": "Junior"}})
    sheets.send({"type": "take_hit", "target": "mark-5-1/treads", "strength": 12})
    return [tally, sheets]


def _after_a_photo(service):
    """Leaves a game with swapped cards, in which a photo has missed most models and a GEV must roll."""
    game = RandomGame(service, "tokyo", setup={"trusts_map": True})
    game.send({"type": "assign_card", "model": "gev-1", "card": "blue-gev-2"})
    game.send({"type": "correct_turn", "turn": 1, "side": "defenders", "phase": "move"})
    photo = {"type": "place_by_photo", "models": {"gev-1": {"at": [18, 15.5], "facing": 170, "doubt": 0.1}}}
    assert game.send(photo)[2].state.last_photo.moves["gev-1"].hazards
    return [game]


def _battles(service):
    """Leaves games with reserves, an exit, a capture, an own kind, a train, mines and three sides' scores."""
    own = {"units": {"rail-gun": {"like": "howitzer", "attack": 8}}, "table": {"width": 72, "height": 48}}
    race = RandomGame(service, "breakthrough", setup=own)
    race.send({"type": "reinforce", "force": {"gev": 3}})
    race.send({"type": "correct_unit", "unit": "gev-1", "status": "left", "left_on": 1, "left_by": "north"})
    race.send({"type": "add_models", "kind": "rail-gun", "side": "defenders"})
    assert race.send({"type": "capture", "units": ["rail-gun-1"]})[2].state.reserves[0].waiting
    train = RandomGame(service, "train")
    train.send({"type": "use_mines", "is_on": True})
    assert train.send({"type": "train_speed", "train": "train-1", "speed": 10})[2].state.has_mines
    party = RandomGame(service, "party-crasher", setup={"tracking": "tally"})
    assert party.send({"type": "correct_unit", "unit": "gev-1", "status": "destroyed"})[2].state.blame
    return [race, train, party]


def _solo_in_tally(service):
    """Leaves a game in the middle of the tablet's turn, with a question answered."""
    game = RandomGame(service, "tokyo", setup={"tracking": "tally"})
    game.send({"type": "hand_over", "side": "godzilla", "bot": "expert"})
    game.send({"type": "correct_turn", "turn": 6, "side": "godzilla", "phase": "move"})
    asked = tablet_turn(service.open(game.id).state).question
    assert game.send({"type": "answer", "question": asked.id, "answer": "yes"})[2].state.automa
    return game


def _play_until(random_game, is_there):
    while not is_there(random_game.change()[2].state):
        pass
