"""The hero's turn: the hand, abilities and consumables, each with what it would do."""

from collections.abc import Iterator, Sequence

from textual.geometry import Size

from echospire_sim.api.models.runs import NamedAction
from echospire_sim.api.models.view import SeenForecast
from echospire_sim.client.scene import DIGITS, Choice, Scene
from echospire_sim.client.scenes.fight_picture import FightPicture, damage_words
from echospire_sim.client.scenes.menus import MenuRow, Submenu, card_cells, lined_up, matching, only
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import BAD, BLANK, COOL, FAINT, GOLD, STRONG, Text, joined, text

_ABILITY_KEYS = {"innate": "i", "ultimate": "u", "passive": "f"}
_CONSUMABLE_KEYS = "zxcvb"


def battlefield(run: ClientRun, aims_at: str | None = None) -> Scene:
    """The fight's picture, with nothing to choose yet."""
    view, field = run.now.view, FightPicture(run.lookup, run.now.view)
    turn = f"Turn {view.turn}" + f" of {view.turn_limit} to outlast" * bool(view.turn_limit)
    title = text((run.lookup.name(view.map.place, "encounters"), STRONG), (f"  {turn}", FAINT))

    prompts = [(f"▸ {prompt}", GOLD) for prompt in view.prompts]

    def picture(room: Size) -> Text:
        return joined([title.truncate(room.width, ellipsis=True), field.picture(room, aims_at), *prompts])

    return Scene(picture=picture, spots=[*map(field.detail, field.bodies)])


def fight_scene(run: ClientRun) -> Scene:
    view, piles, base = run.now.view, run.now.view.piles, battlefield(run)
    counts = {"draw": piles.draw, "discard": piles.discard, "exhaust": piles.exhaust, "stolen": piles.archive}
    sizes = ", ".join(f"{name} {len(pile)}" for name, pile in counts.items() if pile or name in ("draw", "discard"))
    prompt = text((f"{view.hero.energy} Energy", f"bold {GOLD}"), f" · hand {len(piles.hand)}, {sizes}")
    choices = lined_up([*_hand(run), *_abilities(run), *_consumables(run)], widest=22)
    end_turn = Choice(text("end turn"), only(run.now.actions, "end_turn"), "e")
    return Scene(prompt, choices, base.picture, commands=[end_turn], spots=base.spots, vital_rows=len(piles.hand))


def _hand(run: ClientRun) -> Iterator[MenuRow]:
    lookup, view = run.lookup, run.now.view
    assert view.previews
    for place, (card, preview) in enumerate(zip(view.piles.hand, view.previews.hand, strict=True)):
        cost, name, words = card_cells(lookup, card)
        value = _aimed(run, lookup.card_name(card), matching(run.now.actions, "play", place), preview)
        refusal = f"{lookup.card_name(card)} cannot be played now, with {view.hero.energy} Energy."
        cells = cost, name, _forecast(preview), words
        yield MenuRow(cells, value, lookup.card_detail(card), DIGITS[place : place + 1], "" if value else refusal)


def _abilities(run: ClientRun) -> Iterator[MenuRow]:
    lookup, hero, previews = run.lookup, run.now.view.hero, run.now.view.previews
    assert previews
    for slot, preview in previews.abilities.items():
        key = f"{run.plan.faction if slot == 'passive' else run.plan.class_id}.{slot}"
        name, words = lookup.name(key), lookup.meaning(key)
        value = _aimed(run, name, matching(run.now.actions, slot), preview)
        wait = hero.cooldowns.get(slot)
        state = f"{hero.charge}/{hero.charge_needed}" if slot == "ultimate" else f"wait {wait}" if wait else ""
        detail = lookup.explained(name, words, slot.title(), lookup.keywords[slot.title()])
        refusal = "" if value else f"{name} cannot be used now. {lookup.keywords[slot.title()]}"
        yield MenuRow(
            ("", name, (value and _forecast(preview)) or state, words), value, detail, _ABILITY_KEYS[slot], refusal
        )


def _consumables(run: ClientRun) -> Iterator[MenuRow]:
    lookup, view = run.lookup, run.now.view
    assert view.previews
    for place, (key, preview) in enumerate(zip(view.hero.consumables, view.previews.consumables, strict=True)):
        name = lookup.name(key, "consumables")
        value = _aimed(run, name, matching(run.now.actions, "use", place), preview)
        cells = "", (name, GOLD), _forecast(preview), lookup.rules_text("consumables", key)
        refusal = "" if value else f"{name} cannot be used now."
        yield MenuRow(
            cells, value, lookup.entry_detail("consumables", key), _CONSUMABLE_KEYS[place : place + 1], refusal
        )


def _aimed(
    run: ClientRun, name: str, actions: list[NamedAction], preview: list[SeenForecast]
) -> NamedAction | Submenu | None:
    """The action if there is just one, and otherwise its targets."""
    if len(actions) <= 1:
        return next(iter(actions), None)
    field, rows = FightPicture(run.lookup, run.now.view), []
    for action in actions:
        place = int(action.target or 0)
        # Only a play that is aimed at a Construct has no preview.
        body = field.enemies[place] if preview else field.constructs[place]
        forecast = _forecast([row for row in preview if row.target == place])
        cells = field.name(body), f"{body.hp}/{body.max_hp} HP", f"{body.block} Block" * bool(body.block), forecast
        rows.append(MenuRow(cells, action, field.detail(body), DIGITS[place : place + 1]))
    return Submenu(f"{name}: choose a target", lined_up(rows), "enemies" if preview else "constructs")


def _forecast(preview: Sequence[SeenForecast]) -> Text:
    """A range, where the enemies would not all take the same."""
    if not preview:
        return BLANK
    least, most = min(preview, key=lambda row: row.damage), max(preview, key=lambda row: row.damage)
    spread = f"{least.damage}-" * (least.damage < most.damage)
    damage = f"»{spread}{damage_words(most.damage, most.hits)}" + " past Block" * least.pierces
    block = max(row.block for row in preview)
    return joined([(damage * (most.hits > 0), f"bold {BAD}"), (f"◆{block}" * (block > 0), f"bold {COOL}")], " ")
