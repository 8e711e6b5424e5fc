"""What can be looked up at any point of a run: the deck, the piles, the hero, the foes, the map, the log and help."""

from collections import Counter
from collections.abc import Iterator, Sequence

from echospire_sim.api.models.view import SeenCard
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import Choice, Scene
from echospire_sim.client.scenes.fight_picture import FightPicture
from echospire_sim.client.scenes.log import whole_log
from echospire_sim.client.scenes.menus import MenuRow, card_cells, lined_up
from echospire_sim.client.scenes.realm_map import MapChart
from echospire_sim.client.scenes.story import objectives
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import FAINT, GOLD, KEY, STRONG, Text, columns, joined, paragraphs, text
from echospire_sim.formatting import counted

_KEYS = {
    "1-9, 0": "Choose that row or target",
    "↑ ↓ Enter": "Point at a row, choose it",
    "PgUp PgDn": "Scroll long text",
    "Esc": "Go back",
    "e": "End the turn",
    "i u f": "Innate, ultimate, passive",
    "z x c": "Use a consumable",
    "n": "Take nothing, or move on",
    "h": "Hint",
    "d p": "Deck, piles",
    "r": "Relics, abilities, goals",
    "o": "Everyone in the fight",
    "m l": "Map, log",
    "q": "Leave. The run is saved",
    "Ctrl+Q": "Quit",
}
_SIGNS = "»6 is damage before Block, ◆5 is Block, and (1) is a cost in Energy. Click to choose, and point to read."


def _catalogue(prompt: str, rows: Sequence[MenuRow]) -> Scene:
    return Scene(text(prompt), lined_up(rows) or [Choice(text(("Nothing here", FAINT)))], details_beside=True)


def _card_row(lookup: ContentLookup, card: SeenCard, copies: int, pile: str = "") -> MenuRow:
    cost, name, _ = card_cells(lookup, card)
    return MenuRow(((pile, FAINT), cost, text(name, f" ×{copies}" * (copies > 1))), detail=lookup.card_detail(card))


def deck_page(run: ClientRun) -> Scene:
    deck = sorted(run.now.view.deck, key=run.lookup.card_name)
    rows = [
        _card_row(run.lookup, card, deck.count(card)) for place, card in enumerate(deck) if card not in deck[:place]
    ]
    return _catalogue(f"Deck: {counted(len(deck), 'card')}", rows)


def piles_page(run: ClientRun) -> Scene:
    lookup, piles = run.lookup, run.now.view.piles
    rows = [_card_row(lookup, lookup.printed(key), 1, f"top {n}") for n, key in enumerate(piles.draw_top, 1)]
    rows += [_card_row(lookup, lookup.printed(key), 1, "bottom") for key in piles.draw_bottom]
    for pile, upgraded in run.now.upgraded.items():
        copies = {False: Counter(getattr(piles, pile)) - Counter(upgraded), True: Counter(upgraded)}
        cards = sorted(
            (key, is_upgraded, count) for is_upgraded in copies for key, count in copies[is_upgraded].items()
        )
        label = "stolen" if pile == "archive" else pile
        rows += [_card_row(lookup, lookup.printed(key, is_upgraded), count, label) for key, is_upgraded, count in cards]
    return _catalogue("Piles, in no order", rows)


def hero_page(run: ClientRun) -> Scene:
    return _catalogue(
        "Your hero", [MenuRow(((kind, FAINT), name), detail=detail) for kind, name, detail in _holdings(run)]
    )


def _holdings(run: ClientRun) -> Iterator[tuple[str, str, Text]]:
    lookup, view, plan = run.lookup, run.now.view, run.plan
    for kind, label, keys in (
        ("relics", "relic", view.hero.relics),
        ("consumables", "item", view.hero.consumables),
        ("environments", "realm", view.map.environments),
    ):
        yield from ((label, lookup.name(key, kind), lookup.entry_detail(kind, key)) for key in keys)
    for key, stacks in view.hero.statuses.items():
        name = lookup.name(key, "statuses")
        yield "status", f"{name} {stacks}", lookup.explained(name, lookup.meaning(key), counted(stacks, "stack"))
    faction = plan.faction if lookup.pack.quests[plan.quest].passive else None
    yield from abilities(lookup, plan.class_id, faction, view.hero.charge)
    for name, words, is_met in objectives(run):
        yield "goal", name + " ✓" * is_met, lookup.explained(name, words, "met" if is_met else "not met yet")


def abilities(
    lookup: ContentLookup, class_id: str | None, faction: str | None, charge: int = 0
) -> Iterator[tuple[str, str, Text]]:
    """Each one's slot, name and detail."""
    hero, labels = lookup.pack.classes.get(class_id or ""), {}
    if hero and hero.innate:
        labels[f"{class_id}.innate"] = f"Innate, every {counted(hero.innate.cooldown, 'turn')}"
    if hero and hero.ultimate:
        rule = hero.ultimate.charge
        labels[f"{class_id}.ultimate"] = f"Ultimate, {charge}/{rule.needed} {rule.by.replace('_', ' ')} in a {rule.per}"
    if faction and lookup.pack.factions[faction].passive:
        labels[f"{faction}.passive"] = "Passive"
    for key, label in labels.items():
        yield (key.partition(".")[2], lookup.name(key), lookup.explained(lookup.name(key), lookup.meaning(key), label))


def foes_page(run: ClientRun) -> Scene:
    field = FightPicture(run.lookup, run.now.view)
    rows = [MenuRow((field.name(body), f"{body.hp}/{body.max_hp}"), detail=field.detail(body)) for body in field.bodies]
    return _catalogue("In the fight", rows)


def map_page(run: ClientRun) -> Scene:
    return Scene(picture=MapChart(run).whole)


def log_page(run: ClientRun) -> Scene:
    return Scene(picture=whole_log(run), opens_at_end=True)


def help_page(lookup: ContentLookup, pointed_at: Text | None = None, on_screen: str = "") -> Scene:
    """The words that are on the screen come first."""
    keys = paragraphs(joined(columns([[(key, KEY), does] for key, does in _KEYS.items()])), (_SIGNS, FAINT))
    rows = [MenuRow([("Keys and signs", STRONG)], detail=keys)]
    if pointed_at:
        rows.append(MenuRow([(pointed_at.first_line, STRONG)], detail=pointed_at))
    near = [word for word in lookup.mentions(on_screen) if word in lookup.keywords]
    for word in dict.fromkeys([*near, *sorted(lookup.keywords)]):
        rows.append(MenuRow([(word, GOLD * (word in near))], detail=lookup.explained(word, lookup.keywords[word])))
    return _catalogue("Help", rows)
