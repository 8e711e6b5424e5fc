"""An account's heroes with their quest boards, its unlocks, and the leaderboard."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf

from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet
from echospire_sim.api.models.meta import LeaderboardRow, UnlockOffer
from echospire_sim.client.almanac import Almanac
from echospire_sim.client.flows.dialogues import confirmed, filled
from echospire_sim.client.flows.planning import pick_entry, typed_seed
from echospire_sim.client.keeping.link import Link
from echospire_sim.client.scene import BACK, Choice, Scene, numbered
from echospire_sim.client.scenes.career import ladder, level_words, orders_heading
from echospire_sim.client.scenes.entries import entry_page, quests_in_order
from echospire_sim.client.scenes.menus import MenuRow, lined_up
from echospire_sim.client.text import FAINT, GOLD, GOOD, STRONG, Part, Text, columns, joined, paragraphs, text
from echospire_sim.client.widgets.form import Blank
from echospire_sim.client.widgets.stage import SceneScreen
from echospire_sim.game.setup import ban_message


class AccountPages:
    def __init__(self, stage: SceneScreen, link: Link, almanac: Almanac, is_online: bool) -> None:
        self._stage, self._link, self._almanac, self._is_online = stage, link, almanac, is_online

    async def heroes(self, set_out: Callable[[HeroSheet, BoardQuest], Awaitable[None]]) -> None:
        stage = self._stage
        while True:
            choices = numbered(lined_up([*map(self._hero_row, self._link.profile.heroes)]))
            about = text("A hero keeps one class and faction, and goes through that faction's tutorial and campaign.")
            choices += [Choice(text("New hero"), "new", "n", about)] * self._is_online
            hero = await stage.ask(Scene(text("Heroes"), choices, heading=stage.scene.heading))
            if hero is None:
                return
            if hero == "new":
                await self._new_hero()
            elif posting := await self._board(hero):
                await set_out(hero, posting)
                return

    def _hero_row(self, hero: HeroSheet) -> MenuRow:
        pair = self._almanac.pair_name(hero.class_id, hero.faction_id)
        won = ", ".join(self._almanac.name(key, "quests") for key in hero.won)
        cells = (hero.name, STRONG), pair, text(level_words(hero), ("  Legend" * hero.legend, GOLD))
        given = ", ".join(self._almanac.name(key, "unlocks") for key in hero.level_unlocks)
        facts = [f"Has won: {won or 'nothing yet'}.", f"Has from levels: {given}." * bool(given)]
        return MenuRow(cells, hero, joined([orders_heading(hero.orders) if hero.orders else None, *facts]))

    async def _new_hero(self) -> None:
        stage, almanac, content = self._stage, self._almanac, self._almanac.content
        if not (
            class_id := await pick_entry(stage, almanac, "Class", "classes", dict.fromkeys(content.pack.classes, ""))
        ):
            return
        quests = [key for key, quest in content.pack.quests.items() if not quest.is_quick_play]
        factions = dict.fromkeys(sorted({faction for key in quests for faction in content.factions_for(key)}))
        refusals = {key: ban_message(content, class_id, key) or "" for key in factions}
        if faction := await pick_entry(stage, almanac, "Faction", "factions", refusals):
            create = partial(self._link.server.create_hero, class_id=class_id, faction_id=faction)
            if await filled(stage, "New hero", create, Blank("Name")):
                await self._link.refresh_account()

    async def _board(self, hero: HeroSheet) -> BoardQuest | None:
        stage, server = self._stage, self._link.server
        postings = {posting.id: posting for posting in self._link.profile.boards[hero.id]}
        board = [postings[key] for key in quests_in_order(self._almanac.pack) if key in postings]
        board.sort(key=lambda posting: not (hero.orders and hero.orders.quest == posting.id))
        rows = [self._posting_row(hero, posting) for posting in board]
        first_open = next((at for at, row in enumerate(rows) if board[at].status == "open" and not row.refusal), None)
        commands = [
            BACK,
            Choice(text("levels"), "levels", "l"),
            *[Choice(text("rename"), "rename", "r"), Choice(text("delete"), "delete", "x")] * self._is_online,
        ]
        choices = numbered(lined_up(rows))
        scene = Scene(
            text(f"{hero.name}: quests"),
            choices,
            heading=stage.scene.heading,
            commands=commands,
            cursor=first_open,
            is_catalogue=True,
        )
        while (chosen := await stage.ask(scene)) == "levels":
            await stage.ask(Scene(picture=ladder(self._almanac, hero), heading=scene.heading))
        if chosen is None or isinstance(chosen, BoardQuest):
            return chosen
        if chosen == "rename":
            await filled(stage, "Rename", partial(server.rename_hero, hero.id), Blank("Name", hero.name))
        elif await confirmed(stage, f"Delete {hero.name}?", "The account keeps all that they won.", "Delete them"):
            await server.delete_hero(hero.id)
        await self._link.refresh_account()
        return None

    def _posting_row(self, hero: HeroSheet, posting: BoardQuest) -> MenuRow:
        if hero.orders and hero.orders.quest == posting.id:
            refusal = "Orders are taken online, since only the server knows their seed." * (not self._is_online)
            detail = paragraphs(orders_heading(hero.orders), entry_page(self._almanac, "quests", posting.id))
            return MenuRow((("orders", GOLD), posting.name), posting, detail, refusal=refusal)
        before = " or ".join(self._almanac.name(key, "quests") for key in posting.after)
        needs = [
            f"Win {before} first." * (bool(before) and hero.won.keys().isdisjoint(posting.after)),
            f"Reach level {posting.xp_level} first." * (hero.level < (posting.xp_level or 1)),
        ]
        refusal = " ".join(filter(None, needs))
        tier = f"Open up to tier {posting.highest_tier}." * (posting.highest_tier > 1)
        detail = paragraphs(entry_page(self._almanac, "quests", posting.id), (refusal or tier, GOLD))
        return MenuRow(
            ((posting.status, GOOD * (posting.status == "open")), posting.name), posting, detail, refusal=refusal
        )

    async def unlocks(self) -> None:
        stage, profile, cursor = self._stage, self._link.profile, None
        while True:
            offers = sorted(
                profile.purse.unlocks,
                key=lambda offer: (offer.price is None, offer.price or offer.xp_level or inf, offer.name),
            )
            prompt = text("Unlocks: ", (f"{profile.purse.currency} currency", GOLD), f", level {profile.purse.level}")
            choices = lined_up([*map(self._offer_row, offers)])
            offer = await stage.ask(
                Scene(prompt, choices, heading=stage.scene.heading, cursor=cursor, is_catalogue=True)
            )
            if offer is None:
                return
            cursor = stage.cursor
            if await confirmed(
                stage, f"Buy {offer.name}?", f"It costs {offer.price} of your {profile.purse.currency}.", "Buy it"
            ):
                try:
                    profile.purse = await self._link.server.buy(offer.id)
                except RefusedError as error:
                    stage.tell(error)

    def _offer_row(self, offer: UnlockOffer) -> MenuRow:
        state, level = str(offer.price), self._link.profile.purse.level
        if offer.owned:
            state, refusal = "owned", "You own it."
        elif offer.price is not None:
            too_soon = level < (offer.xp_level or 1)
            refusal = f"It is sold from level {offer.xp_level}, and your account is at level {level}." * too_soon
        elif offer.xp_level:
            state, refusal = f"level {offer.xp_level}", "It is not for sale. Each hero is given it at that level."
        else:
            state, refusal = "quest", "It is not for sale, and is won from a quest."
        return MenuRow(
            ((state, GOLD), offer.name), offer, entry_page(self._almanac, "unlocks", offer.id), refusal=refusal
        )

    async def leaderboard(self) -> None:
        stage, almanac, rules = self._stage, self._almanac, self._almanac.pack.rules
        ids = {"quests": rules.default_quest, "difficulties": rules.default_difficulty}
        seed: str | None = None

        async def take_seed(written: str) -> None:
            nonlocal seed
            seed = typed_seed(written)

        filters = {"quests": "quest", "difficulties": "difficulty", "seed": "seed"}
        commands = [BACK, *(Choice(text(label), kind, label[0]) for kind, label in filters.items())]
        while True:
            standings = await self._link.server.leaderboard(ids["quests"], ids["difficulties"], seed)
            title = ", ".join(
                [*(almanac.name(key, kind) for kind, key in ids.items()), seed or "seeds that the server chose"]
            )
            picture = paragraphs((f"Leaderboard: {title}", STRONG), self._table(standings))
            kind = await stage.ask(Scene(picture=picture, heading=stage.scene.heading, commands=commands))
            if kind is None:
                return
            if kind == "seed":
                await filled(
                    stage, "Seed", take_seed, Blank("Leave it empty for seeds that the server chose.", seed or "")
                )
            else:
                entries = dict.fromkeys(getattr(almanac.pack, kind), "")
                ids[kind] = (
                    await pick_entry(stage, almanac, filters[kind].title(), kind, entries, ids[kind]) or ids[kind]
                )

    def _table(self, standings: list[LeaderboardRow]) -> Text:
        if not standings:
            return text("No verified run has ended here yet.")
        head = [(word, FAINT) for word in ("#", "Player", "Class", "Faction", "Result", "Tier", "Nodes", "Turns")]
        rows: list[list[Part]] = [
            [
                str(row.rank),
                (row.player, GOLD * (row.player == self._link.profile.account)),
                self._almanac.name(row.class_id, "classes"),
                self._almanac.name(row.faction_id, "factions"),
                row.status,
                *map(str, (row.tier, row.nodes_cleared, row.total_turns)),
            ]
            for row in standings
        ]
        return joined(columns([head, *rows], widest=16))
