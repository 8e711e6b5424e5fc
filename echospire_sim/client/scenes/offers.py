"""Rewards, the shop, the sanctuary, events, and picks among cards."""

from collections.abc import Iterator
from dataclasses import replace

from echospire_sim.api.models.view import SeenCard, SeenOffer, SeenWare
from echospire_sim.client.scene import Choice, Scene, numbered
from echospire_sim.client.scenes.fight import battlefield
from echospire_sim.client.scenes.menus import MenuRow, Submenu, card_cells, lined_up, matching, only
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import FAINT, GOLD, STRONG, Part, joined, paragraphs, text
from echospire_sim.formatting import counted

_WARE_KINDS = {"relic": "relics", "consumable": "consumables", "option": "services"}


def reward_scene(run: ClientRun) -> Scene:
    choices = numbered([*lined_up([*_wares(run, "")]), *_way_out(run, "Take nothing")])
    return Scene(text("Take one"), choices, text(("Reward", STRONG)), commands=())


def sanctuary_scene(run: ClientRun) -> Scene:
    points = _offer(run).points or 0
    choices = numbered([*lined_up([*_wares(run, "Stability")]), *_way_out(run, "Leave")])
    picture = joined([("Sanctuary", STRONG), ("Stability that you do not spend here is lost.", FAINT)])
    return Scene(text((f"{points} Stability", f"bold {GOLD}"), " to spend"), choices, picture, commands=())


def shop_scene(run: ClientRun) -> Scene:
    sell = _trade(f"Sell a card ({_offer(run).sales_left} left)", "s", [*_sales(run)], "You cannot sell a card now.")
    splice = _trade("Splice a card", "x", [*_splices(run)], "You can afford no splice that a card of yours would take.")
    splice = replace(splice, detail=run.lookup.explained("Splice", run.lookup.keywords["Splice"], _splice_prices(run)))
    choices = numbered([*lined_up([*_wares(run, "gold")]), sell, splice, *_way_out(run, "Leave")])
    prompt = text((f"{run.now.view.hero.gold} gold", f"bold {GOLD}"), " to spend")
    return Scene(prompt, choices, text(("Shop", STRONG)), commands=())


def option_scene(run: ClientRun) -> Scene:
    lookup, rows = run.lookup, []
    for place, option in enumerate(_offer(run).items):
        name, words = lookup.name(option.id), lookup.meaning(option.id) or "Nothing happens."
        rows.append(
            MenuRow(((name, STRONG), words), only(run.now.actions, "pick", place), lookup.explained(name, words))
        )
    return replace(_setting(run), prompt=text("Choose"), choices=numbered(lined_up(rows, widest=34)))


def card_pick_scene(run: ClientRun) -> Scene:
    lookup, offer = run.lookup, _offer(run)
    rows = [
        MenuRow(card_cells(lookup, card), only(run.now.actions, "pick", place), lookup.card_detail(card))
        for place, card in enumerate(offer.items)
        if isinstance(card, SeenCard)
    ]
    into = f" to {_pile(offer.into or '')}" * bool(offer.into)
    task = f"{offer.verb} {counted(offer.left or 0, 'card')} from {_pile(offer.source or '')}{into}"
    prompt = joined([(lookup.name(offer.cause), STRONG), task], ": ")
    return replace(_setting(run), prompt=prompt, choices=numbered([*lined_up(rows), *_way_out(run, "No more")]))


def _pile(zone: str) -> str:
    name, _, end = zone.partition("_")
    return f"{end} of " * bool(end) + name + " pile" * (name in ("draw", "discard", "exhaust"))


def _offer(run: ClientRun) -> SeenOffer:
    assert run.now.view.offer
    return run.now.view.offer


def _setting(run: ClientRun) -> Scene:
    """What a pick is made in front of: the fight, the event, or whatever else asks for it."""
    lookup, cause = run.lookup, _offer(run).cause or ""
    if any(enemy.hp for enemy in run.now.view.enemies):
        return replace(battlefield(run), commands=())
    event = lookup.pack.events.get(cause.partition(".")[0])
    story = joined([(event.name, STRONG), event.story or event.flavor]) if event else None
    asker = None if cause in lookup.pack.events else joined([(lookup.name(cause), STRONG), lookup.meaning(cause)])
    return Scene(picture=paragraphs(story, asker), commands=())


def _way_out(run: ClientRun, label: str) -> list[Choice]:
    return [Choice(text(label), action, "n") for action in matching(run.now.actions, "done")]


def _wares(run: ClientRun, unit: str) -> Iterator[MenuRow]:
    lookup = run.lookup
    for place, ware in enumerate(_offer(run).items):
        assert isinstance(ware, SeenWare)
        cells: tuple[Part, Part, Part]
        if ware.kind == "card":
            card = lookup.printed(ware.id)
            cells, detail, name = card_cells(lookup, card), lookup.card_detail(card), lookup.card_name(card)
        else:
            kind = _WARE_KINDS[ware.kind]
            name, detail = lookup.name(ware.id, kind), lookup.entry_detail(kind, ware.id)
            tag = {"relic": "relic", "consumable": "item"}.get(ware.kind, "")
            cells = (tag, FAINT), (name, STRONG), lookup.rules_text(kind, ware.id)
        action = only(run.now.actions, "take", place)
        is_gone = ware.taken and ware.kind != "option"
        price = "sold" if is_gone else f"{ware.price} {unit}" * bool(unit)
        refusal = f"{name} is sold." if is_gone else f"You cannot take {name} now." + f" It costs {price}." * bool(unit)
        yield MenuRow((*cells[:2], (price, GOLD), cells[2]), action, detail, refusal="" if action else refusal)


def _trade(label: str, key: str, rows: list[MenuRow], refusal: str) -> Choice:
    return Choice(text(f"{label}…"), Submenu(label, numbered(lined_up(rows))), key, refusal="" if rows else refusal)


def _sales(run: ClientRun) -> Iterator[MenuRow]:
    lookup = run.lookup
    for place, (card, price) in enumerate(zip(run.now.view.deck, _offer(run).sale_prices or (), strict=True)):
        if action := only(run.now.actions, "sell", place):
            cost, name, words = card_cells(lookup, card)
            yield MenuRow((cost, name, (f"+{price} gold", GOLD), words), action, lookup.card_detail(card))


def _splices(run: ClientRun) -> Iterator[MenuRow]:
    lookup = run.lookup
    for place, card in enumerate(run.now.view.deck):
        if actions := matching(run.now.actions, "splice", place):
            rows = [MenuRow(_splice_cells(run, str(each.target)), each, lookup.card_detail(card)) for each in actions]
            splices = Submenu(f"Splice {lookup.card_name(card)}", numbered(lined_up(rows)))
            yield MenuRow(card_cells(lookup, card), splices, lookup.card_detail(card))


def _splice_cells(run: ClientRun, word: str) -> tuple[Part, Part, Part]:
    meaning = run.lookup.keywords.get(word.title(), f"+{run.lookup.pack.rules.splice_damage} on each hit.")
    return word.title(), (f"{(_offer(run).splice_prices or {})[word]} gold", GOLD), meaning


def _splice_prices(run: ClientRun) -> str:
    return ", ".join(f"{word.title()} {price} gold" for word, price in (_offer(run).splice_prices or {}).items())
