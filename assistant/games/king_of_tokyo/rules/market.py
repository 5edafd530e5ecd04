"""KT-22 to KT-24: buying cards and sweeping the market. With a real deck, players name the card."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from assistant.engine.commands import rule_for
from assistant.engine.formatting import listed
from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.king_of_tokyo.rules import card_effects
from assistant.games.king_of_tokyo.rules.cards import CARDS, CardName
from assistant.games.king_of_tokyo.rules.codes import NOT_FOR_SALE
from assistant.games.king_of_tokyo.rules.command_bases import Seat, TurnCommand
from assistant.games.king_of_tokyo.rules.state import HeldCard, Monster, State, Task
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, StepContext, TaskHandlers

MARKET_ONLY = ObjectionCode("market_only", "No card lets the monster buy from the deck or a rival.")
TOO_DEAR = ObjectionCode("too_dear", "The monster has too little energy.")
TOO_EARLY = ObjectionCode("too_early", "The dice must be resolved before shopping.")

MARKET, SWEEP_PRICE = 3, 2


class CardOffer(NamedTuple):
    card: str
    price: int
    seller: Monster | None = None


def price_of(card: str, buyer: Monster) -> int:
    return max(0, CARDS[card].cost - buyer.total("discount"))


def offers(state: State, buyer: Monster) -> list[CardOffer]:
    """Lists the market (with a real deck, every card not in play) and any rivals' cards that are for sale."""
    for_sale = state.market if state.deals else state.cards_not_in_play
    found = [CardOffer(card, price_of(card, buyer)) for card in for_sale]
    for rival in state.rivals(buyer) if buyer.powers("poach") else ():
        found += (CardOffer(held.card, price_of(held.card, buyer), rival) for held in rival.cards)
    return found


def top_card(state: State, buyer: Monster) -> CardOffer | None:
    can_peek = state.deck and buyer.powers("peek")
    return CardOffer(state.deck[0], price_of(state.deck[0], buyer)) if can_peek else None


def can_shop(state: State, buyer: Monster, energy: int) -> bool:
    """Says whether that much energy could buy anything, without giving away the deck's hidden top card."""
    prices = [offer.price for offer in offers(state, buyer)]
    if top_card(state, buyer):
        prices += (price_of(card, buyer) for card in state.cards_not_in_play)
    return energy >= min([SWEEP_PRICE, *prices])


def _restock(ctx: StepContext) -> None:
    state = ctx.state
    if not state.deck and state.discards:
        state.shuffles += 1
        state.deck, state.discards = ctx.step.shuffled(f"deck-{state.shuffles}", state.discards), ()
        ctx.step.effect("shuffle", "The discards are shuffled into a new deck.", "KT-35")


def deal_cards(ctx: StepContext, count: int, slot: int = 0) -> None:
    """Deals cards into the market at `slot`, and offers them to monsters that may buy out of turn."""
    state = ctx.state
    cards: list[str] = []
    for _ in range(count if state.deals else 0):
        _restock(ctx)
        cards, state.deck = [*cards, *state.deck[:1]], state.deck[1:]
    state.market = (*state.market[:slot], *cards, *state.market[slot:])
    if cards:
        ctx.step.log("draw", f"For sale: {listed(cards)}.", "KT-22")
    watchers = [rival.seat for rival in state.rivals(state.active) if rival.effects("turned_up")]
    if state.deals:
        ctx.queue_first(*(Task("snap_up", who, card=card) for card in cards for who in watchers))
    else:
        state.agenda = tuple(task for task in state.agenda if task.kind != "snap_up")
        ctx.queue_first(*(Task("snap_up", who) for who in watchers))


def _shopping_objections(state: State, price: int, what: str) -> Iterator[Objection]:
    monster = state.active
    if state.phase != "buy":
        yield TOO_EARLY("KT-6", "Shopping comes after the dice are resolved.")
    if price > monster.energy:
        yield TOO_DEAR("KT-22", f"{what} costs {price}, and {monster.name} has {monster.energy}.")


class Buy(TurnCommand):
    """Buys a card from the `market` (the default), the `deck`, or the rival with that number."""

    type: Literal["buy"] = "buy"
    card: CardName | None = None
    source: Literal["market", "deck"] | Seat = "market"


def _card_to_buy(state: State, command: Buy) -> str:
    if state.deals and command.source == "deck":
        if not (top := top_card(state, state.active)):
            raise NOT_FOR_SALE(f"{state.active.name} cannot buy from the deck.")
        return top.card
    if command.card is None:
        raise NOT_FOR_SALE("Name the card.")
    return command.card


def buy_objections(state: State, command: Buy) -> Iterator[Objection]:
    card, buyer = _card_to_buy(state, command), state.active
    is_hidden = state.deals and command.source == "deck"
    yield from _shopping_objections(state, price_of(card, buyer), "That card" if is_hidden else card)
    if command.source != "market" and not buyer.powers("peek" if command.source == "deck" else "poach"):
        yield MARKET_ONLY("KT-22", f"{buyer.name} may buy only from the market.")


@rule_for(Buy, buy_objections)
def buy(ctx: StepContext, command: Buy) -> None:
    state = ctx.state
    card, buyer = _card_to_buy(state, command), state.active
    if state.phase == "buy":
        ctx.queue_first(Task("shop", buyer.seat))
    if isinstance(command.source, int):
        _buy_from_rival(ctx, buyer, ctx.monster(command.source), card)
    else:
        _purchase(ctx, buyer, card, from_the_deck=command.source == "deck")


def _pay_for(ctx: StepContext, buyer: Monster, card: str) -> int:
    """KT-R17: takes payment before the card arrives, so that it cannot affect its own purchase."""
    ctx.step.log("buy", f"{buyer.name} buys {card}.", "KT-22", buyer.id)
    paid = ctx.pay(buyer, price_of(card, buyer), "", "KT-22")
    card_effects.trigger_cards(ctx, buyer, "buy")
    return paid


def _purchase(ctx: StepContext, buyer: Monster, card: str, from_the_deck: bool = False) -> None:
    state = ctx.state
    if not (state.deals and from_the_deck) and card not in (
        state.market if state.deals else state.cards_not_in_play
    ):
        raise NOT_FOR_SALE(f"{card} is {'not in the market' if state.deals else 'already in play'}.")
    _pay_for(ctx, buyer, card)
    if from_the_deck:
        state.deck = state.deck[1:]
    else:
        slot = state.market.index(card) if state.deals else 0
        state.market = state.market[:slot] + state.market[slot + 1 :]
        deal_cards(ctx, 1, slot)
    held = HeldCard(card)
    if CARDS[card].is_kept:
        buyer.cards.append(held)
    elif state.deals:
        state.discards += (card,)
    card_effects.trigger_card(ctx, buyer, held, card, "arrival", "purchase")


def _buy_from_rival(ctx: StepContext, buyer: Monster, seller: Monster, card: str) -> None:
    held = next((held for held in seller.cards if held.card == card), None)
    if held is None or seller is buyer:
        raise NOT_FOR_SALE(f"{card} cannot be bought from {seller.name}.")
    ctx.gain_energy(seller, _pay_for(ctx, buyer, card), f"selling {card}")
    card_effects.take_card(ctx, seller, held, buyer)
    card_effects.trigger_card(ctx, buyer, held, held.acts_as, "purchase")


class Sweep(TurnCommand):
    """Discards the cards for sale, and turns up new ones."""

    type: Literal["sweep"] = "sweep"


def sweep_objections(state: State, command: Sweep) -> Iterator[Objection]:
    return _shopping_objections(state, SWEEP_PRICE, "A sweep")


@rule_for(Sweep, sweep_objections)
def sweep(ctx: StepContext, command: Sweep) -> None:
    state = ctx.state
    ctx.step.log("sweep", f"{state.active.name} sweeps the market.", "KT-23", state.active.id)
    ctx.pay(state.active, SWEEP_PRICE, "", "KT-23")
    if not state.deals:
        ctx.step.chore("Discard the market and turn up three cards.", "KT-23")
    state.discards, state.market = state.discards + state.market, ()
    if state.phase == "buy":
        ctx.queue_first(Task("shop", state.turn.who))
    deal_cards(ctx, MARKET)


def _shop(ctx: StepContext, monster: Monster, task: Task) -> None:
    """Starts the shopping, or skips it if the monster can afford nothing."""
    state = ctx.state
    state.phase = "buy"
    if monster.powers("peek"):
        _restock(ctx)
    if state.turn.is_cut_short:
        ctx.queue_first(Task("finish", monster.seat))
    elif not (state.turn.shops and can_shop(state, monster, monster.energy)):
        ctx.queue_first(Task("sell", monster.seat))


def _buy_out_of_turn(ctx: StepContext, monster: Monster, task: Task) -> None:
    state = ctx.state
    cards = [card for card in state.market if card == task.card] if state.deals else state.cards_not_in_play
    prices = {card: price for card in cards if (price := price_of(card, monster)) <= monster.energy}
    for held, _ in monster.effects("turned_up")[:1]:
        options = {card: f"{card} for {price}" for card, price in prices.items()} | {NO: "No"}
        text = f"Buy a card just turned up, with {held.acts_as}?"
        if (card := ctx.ask(task, text, "KT-C9", options)) != NO:
            _purchase(ctx, monster, card)


def _sell(ctx: StepContext, monster: Monster, task: Task) -> None:
    """KT-C13: offers to trade cards in for energy, which is the first thing at the end of a turn."""
    cards = {held.card: held for held in monster.cards} if monster.powers("sell") else {}
    options = {card: f"{card} for {CARDS[card].cost}" for card in cards} | {NO: "No"}
    ctx.state.phase = "end"
    if (card := ctx.ask(task, "Trade a card in for energy?", CARD_RULE, options)) == NO:
        ctx.queue_first(Task("end", monster.seat))
        return
    ctx.step.log("sell", f"{monster.name} trades in {card}.", "KT-C7", monster.id)
    ctx.queue_first(task)
    ctx.gain_energy(monster, CARDS[card].cost, "", "KT-C7", is_exact=True)
    card_effects.discard(ctx, monster, cards[card])


TASKS: TaskHandlers = {"shop": _shop, "snap_up": _buy_out_of_turn, "sell": _sell}
