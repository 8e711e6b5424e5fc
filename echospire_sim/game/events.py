"""The core's integer events as dicts with names, and as lines that a person can read."""

import struct
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO, VIP
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.vocabulary import (
    Ability,
    Cap,
    Decision,
    EventKind,
    Factor,
    ItemKind,
    Keyword,
    NodeKind,
    OfferSource,
    Outcome,
    Splice,
    Trigger,
    Zone,
)
from echospire_sim.ruleset.content import Content

Event = dict[str, Any]
Decoder = Callable[[int, Content], Any]

# The fields of `rows.Event`, in order.
_PACKED = struct.Struct("BBxhHHiii")
EVENT_BYTES = _PACKED.size


@cache
def body_label(slot: int) -> str:
    """`hero`, `vip`, `construct:N` or `enemy:N`, where N is the target that actions name."""
    if slot <= VIP:
        return "hero" if slot == HERO else "vip"
    return f"enemy:{slot - FIRST_ENEMY}" if slot >= FIRST_ENEMY else f"construct:{slot - FIRST_CONSTRUCT}"


def _word(code: type[Code]) -> Decoder:
    word = cache(lambda value: code(value).word)
    return lambda value, content: word(value)


_VERDICTS = {"right": ("wrong", "right"), "won": ("lost", "won"), "met": ("missed", "met")}
_DECODERS: dict[str, Decoder] = {
    "target": lambda slot, content: body_label(slot),
    "upgraded": lambda keywords, content: bool(keywords & Keyword.UPGRADED),
    **dict.fromkeys(("was", "holder"), lambda symbol, content: content.symbols[symbol]),
    **dict.fromkeys(("left", *_VERDICTS), lambda flag, content: bool(flag)),
    "node": _word(NodeKind),
    "tier": _word(NodeKind),
    "pile": _word(Zone),
    "outcome": _word(Outcome),
    "cap": _word(Cap),
    "item_kind": _word(ItemKind),
    "source": _word(OfferSource),
    "slot": _word(Ability),
    "when": _word(Trigger),
    "splice": _word(Splice),
    "factor": _word(Factor),
    "decision": _word(Decision),
}


class EventFields(NamedTuple):
    # What the event's subject, amount, detail and extra are; `_` for unused.
    fields: str
    line: str
    indent: int = 3


SHAPES = {
    EventKind.REALM: EventFields("title realm", "Realm {realm}{titled}", 0),
    EventKind.ENVIRONMENT: EventFields("environment", "Environment: {environment}", 1),
    EventKind.NODE: EventFields("title node depth lane", "Node {depth}, lane {lane}, {node}{titled}", 1),
    EventKind.TRANSIT: EventFields("", "The jump is interrupted", 1),
    EventKind.MAP_REVEALED: EventFields("", "The realm's map is revealed", 2),
    EventKind.STORY: EventFields("event", "{event}", 2),
    EventKind.FIGHT: EventFields("encounter tier hp", "{encounter}, at {hp} HP", 2),
    EventKind.SPAWN: EventFields("_ hp", "{who} joins with {hp} HP"),
    EventKind.TURN: EventFields("_ energy hp block", "Turn {turn}: {hp} HP, {block} Block, {energy} Energy", 2),
    EventKind.INTENT: EventFields("move damage hits target", "{who} intends {move}{threat}"),
    EventKind.DRAW: EventFields("card _ _ upgraded", "draw {card}"),
    EventKind.SHUFFLE: EventFields("_ cards", "reshuffle {cards} cards"),
    EventKind.PLAY: EventFields("card cost target upgraded", "> play {card} for {cost}{at}"),
    EventKind.ABILITY: EventFields("ability slot target", "> use {ability}{at}"),
    EventKind.USE: EventFields("consumable _ target", "> use {consumable}{at}"),
    EventKind.END_TURN: EventFields("_ energy", "> end the turn"),
    EventKind.MOVE: EventFields("move", "{who} uses {move}"),
    EventKind.SKIPPED: EventFields("status", "{who} is held in {status}"),
    EventKind.TRIGGER: EventFields("cause when", "{cause} triggers", 4),
    EventKind.FACTOR: EventFields("cause factor top bottom", ""),
    EventKind.HIT: EventFields("cause damage blocked base", "{cause} hits {who} for {damage}{arithmetic}", 4),
    EventKind.EVADED: EventFields("cause damage", "{who} evades {damage} from {cause}", 4),
    EventKind.HP_LOST: EventFields("cause amount", "{who} loses {amount} HP to {cause}", 4),
    EventKind.HP_SET: EventFields("cause hp", "{who} is set to {hp} HP", 4),
    EventKind.MAX_HP: EventFields("cause amount max_hp", "{who}: {amount:+} max HP, now {max_hp}", 4),
    EventKind.HEAL: EventFields("cause amount hp", "{who} heals {amount}, to {hp} HP", 4),
    EventKind.BLOCK: EventFields("cause amount block", "{who}: {amount:+} Block, now {block}", 4),
    EventKind.STATUS: EventFields("status amount stacks", "{who}: {amount:+} {status}, now {stacks}", 4),
    EventKind.ENERGY: EventFields("cause amount energy", "{amount:+} Energy, now {energy}", 4),
    EventKind.CARD_MOVED: EventFields("card pile _ upgraded", "{card} goes to {pile}", 4),
    EventKind.CARD_CREATED: EventFields("card pile _ upgraded", "a new {card} goes to {pile}", 4),
    EventKind.MUTATE: EventFields("card was", "{was} mutates into {card}", 4),
    EventKind.REPLAY: EventFields("card _ _ upgraded", "{who} plays the stolen {card}"),
    EventKind.DEATH: EventFields("_ left", "{who} {ends}", 4),
    EventKind.CAP: EventFields("cause cap", "{cause} runs into the cap on {cap}"),
    EventKind.FIGHT_END: EventFields("encounter outcome hp", "The fight ends in {outcome}, at {hp} HP", 2),
    EventKind.GOLD: EventFields("cause amount gold", "{amount:+} gold, now {gold}", 2),
    EventKind.OFFER: EventFields("item price item_kind source", "offered {item}{priced}"),
    EventKind.CHOICE: EventFields("option", "> choose {option}", 2),
    EventKind.DECLINE: EventFields("_ decision", "> done with the {decision}", 2),
    EventKind.GAIN: EventFields("item item_kind", "> gain {item}", 2),
    EventKind.UPGRADE: EventFields("card", "upgrade {card}"),
    EventKind.REMOVE: EventFields("card _ _ upgraded", "remove {card} from the deck"),
    EventKind.SPLICE: EventFields("card splice _ upgraded", "> splice {splice} onto {card}", 2),
    EventKind.MINIGAME: EventFields("minigame turns", "{minigame}, with {turns} turns", 2),
    EventKind.TAP: EventFields("tapped right turns", "> tap {tapped}: {verdict}"),
    EventKind.DRIFT: EventFields("tapped", "{tapped} drifts away"),
    EventKind.MINIGAME_END: EventFields("minigame won", "{minigame} is {verdict}", 2),
    EventKind.OBJECTIVE: EventFields("objective met", "Objective {verdict}: {objective}", 1),
    EventKind.RUN_END: EventFields("cause outcome", "The run ends in {outcome}", 0),
    EventKind.CARD_STATUS: EventFields("status amount stacks holder", "{holder}: {amount:+} {status}, now {stacks}", 4),
}
_LIST_ITEMS = {"draw": "{card}", "offer": "{item}{priced}"}
# The fields that hold ids, which a transcript shows by name.
_NAMING = {shape.fields.split()[0] for shape in SHAPES.values() if shape.fields} - {"_"} | {"was", "holder"}
_SHAPES_BY_WORD = {kind.word: shape for kind, shape in SHAPES.items()}
# For each kind, its word, and the name, position and decoder of each field.
_LAYOUTS: dict[int, tuple[str, list[tuple[str, int, Decoder | None]]]] = {
    kind: (kind.word, [(name, at, _DECODERS.get(name)) for at, name in enumerate(shape.fields.split()) if name != "_"])
    for kind, shape in SHAPES.items()
}


def decode(packed: bytes, content: Content) -> list[Event]:
    events: list[Event] = []
    factors: list[Event] = []
    for kind, body, turn, unit, *values in _PACKED.iter_unpack(packed):
        word, fields = _LAYOUTS[kind]
        event: Event = {"kind": word, "turn": turn, "body": body_label(body)}
        if unit:
            event["unit"] = content.symbols[unit]
        values[0] = content.symbols[values[0]] or None
        for name, at, decoder in fields:
            event[name] = decoder(values[at], content) if decoder else values[at]
        if word == "factor":
            factors.append(event)
            continue
        if word == "hit":
            event["factors"], factors = _in_order(factors), []
        events.append(event)
    return events


def _in_order(factors: list[Event]) -> list[Event]:
    """As a hit's arithmetic applies them: the base's first, and in each part what adds before what multiplies."""
    ordered = sorted(factors, key=lambda step: (step["factor"] not in ("splice", "base_modifier"), step["bottom"] != 0))
    return [
        {"factor": step["cause"] or step["factor"], "top": step["top"], "bottom": step["bottom"]} for step in ordered
    ]


class TranscriptLine(NamedTuple):
    # That of its events.
    kind: str
    words: str
    # In levels.
    indent: int

    @property
    def text(self) -> str:
        return "  " * self.indent + self.words


def transcript(events: Iterable[Event], titles: Mapping[str, str]) -> list[str]:
    return [line.text for line in transcript_lines(events, titles)]


def transcript_lines(events: Iterable[Event], titles: Mapping[str, str]) -> list[TranscriptLine]:
    """One line for each event, except that draws in a row share one, as do offers. An id with no title stays."""
    lines: list[TranscriptLine] = []
    names = {"hero": "the hero"}
    for event in events:
        # Telemetry files a mini-game's result as an offer, but nothing is offered.
        if "source" in event and event["source"] == OfferSource.MINIGAME.word:
            continue
        if "unit" in event:
            number = event["body"].partition(":")[2]
            names[event["body"]] = titles.get(event["unit"], event["unit"]) + f" [{number}]" * bool(number)
        kind, words = event["kind"], _wording(event, names, titles)
        if kind in _LIST_ITEMS and lines and lines[-1].kind == kind:
            lines[-1] = lines[-1]._replace(words=f"{lines[-1].words}, {_LIST_ITEMS[kind].format_map(words)}")
        else:
            shape = _SHAPES_BY_WORD[kind]
            lines.append(TranscriptLine(kind, shape.line.format_map(words), shape.indent))
    return lines


def _wording(event: Event, bodies: dict[str, str], titles: Mapping[str, str]) -> dict[str, Any]:
    words: dict[str, Any] = event | {key: titles.get(event[key], event[key]) for key in event if key in _NAMING}
    words["who"] = bodies.get(event["body"])
    if event.get("upgraded"):
        words["card"] += "+"
    target = event.get("target", "hero")
    words["at"] = "" if target == "hero" else f" at {bodies.get(target)}"
    words["titled"] = f": {words['title']}" if event.get("title") else ""
    words["verdict"] = "".join([pair[event[key]] for key, pair in _VERDICTS.items() if key in event])
    words["ends"] = "leaves" if event.get("left") else "dies"
    words["priced"] = f" ({event['price']})" if event.get("price") else ""
    if event["kind"] == "intent":
        hits = f" in {event['hits']} hits" * (event["hits"] > 1)
        words["threat"] = f": {event['damage']} damage{hits} to {bodies.get(target)}" * (event["hits"] > 0)
    elif event["kind"] == "hit":
        notes = [_arithmetic(event["base"], event["factors"], titles)] * bool(event["factors"])
        notes += [f"{event['blocked']} blocked"] * (event["blocked"] > 0)
        words["arithmetic"] = f" ({'; '.join(notes)})" * bool(notes)
    return words


def _arithmetic(base: int, factors: list[Event], titles: Mapping[str, str]) -> str:
    """From left to right. A factor with no `bottom` is added."""
    steps = (f"{step['top']:+}" if step["bottom"] == 0 else f"×{step['top'] / step['bottom']:.6g}" for step in factors)
    causes = (titles.get(step["factor"], step["factor"]) for step in factors)
    return ", ".join([f"base {base}", *(f"{text} {cause}" for text, cause in zip(steps, causes, strict=True))])
