"""`value`: checks what is to be priced, and prices it."""

from collections.abc import Iterable, Mapping
from typing import Unpack

import polars as pl

from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.runner.forks.records import Priced
from echospire_sim.runner.plan import DEFAULT_RUNS
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, listed, parse_options, regular_level
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.studies.value.forking import priced
from echospire_sim.studies.value.items import AMOUNTS, items_by_cell
from echospire_sim.telemetry.manifest import Adapted

# To price every item, each run is played again from every reward, which takes about twenty times as long.
RUNS_FOR_EVERYTHING = 250


def value(
    cards: Ids = None,
    relics: Ids = None,
    *,
    consumables: Ids = None,
    upgrades: Ids = None,
    removals: Ids = None,
    sales: Ids = None,
    purchases: Ids = None,
    splices: Ids = None,
    services: Ids = None,
    event_options: Ids = None,
    nodes: Ids = None,
    gold: int | None = None,
    hp: int | None = None,
    every: Ids = None,
    against: str = "skip",
    **options: Unpack[RunOptions],
) -> pl.DataFrame:
    """Measure what things are worth, by playing on from the same place with each and without it.

    It returns a Polars frame with a row for each thing and setting. `effect` is the change in win rate, and `low` and
    `high` are its 95% interval. With nothing named, it prices every card and relic that can be offered. By default
    `regular` plays. Unless `runs` is given, each thing is tried only until its worth is known.

    - `cards`, `relics`, `consumables`: ids to price as a reward or a drop, against taking nothing.
    - `upgrades`, `removals`: ids of cards to price upgrading or removing.
    - `purchases`, `sales`: ids to price buying or selling in a shop, against leaving it.
    - `splices`: kinds of splice to price buying: `exhaust`, `retain` or `damage`.
    - `services`: ids of the Sanctuary's services.
    - `event_options`: options written as `EVENT.OPTION`, or an event's id for all of its options. Each is set against
      the event's other options.
    - `nodes`: kinds of node, such as `elite`. Each is set against the other kinds within reach.
    - `gold`, `hp`: an amount to price.
    - `every`: whole kinds to price, such as `"service"`.
    - `against`: with `"swap"`, being offered a card is set against being offered another card in its place.

    Other keywords are the shared ones, in `RunOptions`.
    """
    wares = {"card": cards, "relic": relics, "consumable": consumables, "purchase": purchases, "splice": splices}
    others = {"upgrade": upgrades, "remove": removals, "sale": sales, "service": services, "option": event_options}
    return valued({**wares, **others, "node": nodes, "gold": gold, "hp": hp}, every, against, options)[0]


def valued(
    named: Mapping[str, object], every: Ids, against: str, options: RunOptions
) -> tuple[pl.DataFrame, Adapted | None]:
    """`named` is by the word of each kind."""
    if typed_id(against) not in ("skip", "swap"):
        raise InputError(f"--against: {unknown('comparison', against, ['skip', 'swap'])}")
    swaps = typed_id(against) == "swap"
    ids = {Priced[word.upper()]: listed(written) for word, written in named.items() if listed(written)}
    kinds = [*map(_kind, listed(every))]
    if several := [kind for kind in AMOUNTS if len(ids.get(kind, ())) > 1]:
        raise InputError(f"--{several[0].word}: takes one amount. Run it once for each.")
    if swaps and {*ids, *kinds} - {Priced.CARD}:
        raise InputError("--against: only cards can be swapped. Price nothing else, or write --against skip.")
    if not ids and not kinds:
        kinds = [Priced.CARD] if swaps else [Priced.CARD, Priced.RELIC]
    request = parse_options(options, RUNS_FOR_EVERYTHING if kinds else DEFAULT_RUNS, policies=regular_level)
    return price_items(request, ids, kinds, swaps, stops_early=options.get("runs") is None)


def _kind(written: str) -> Priced:
    if (word := typed_id(str(written))) not in Priced.words():
        raise InputError(f"--every: {unknown('kind', written, Priced.words())}")
    return Priced[word.upper()]


def price_items(
    request: RunRequest,
    named: Mapping[Priced, Iterable[object]],
    every: Iterable[Priced] = (),
    swaps: bool = False,
    stops_early: bool = False,
) -> tuple[pl.DataFrame, Adapted | None]:
    if slow := [policy.id for policy in request.policies.values() if not policy.is_compiled]:
        raise InputError(
            f"--policy: {slow[0]} is ordinary Python, which cannot be forked. Write it as a kernel or a script."
        )
    items = items_by_cell(request.content, request.cells, named, every)
    if not any(items.values()):
        raise InputError("value: the selected pairs are never offered any such thing, so there is nothing to fork.")
    request = adapted(request)
    return priced(request, items, swaps, stops_early), request.adapted
