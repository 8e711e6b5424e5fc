"""An account's heroes with their quest boards, its unlocks, and the leaderboard."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf

from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet
from echospire_sim.api.models.meta import LeaderboardRow, UnlockOffer
from echospire_sim.client.flows.run_setup import pick_entry, typed_seed
from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import BACK, Choice, Scene, numbered
from echospire_sim.client.scenes.career import ladder, level_words, orders_heading
from echospire_sim.client.scenes.descriptions import entry_page, quests_in_order
from echospire_sim.client.scenes.menus import MenuRow, lined_up
from echospire_sim.client.storage.server_link import ServerLink
from echospire_sim.client.text import FAINT, GOLD, GOOD, STRONG, Part, Text, columns, joined, paragraphs, text
from echospire_sim.client.widgets.input_dialog import InputField
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.game.career import is_too_soon, quest_locks
from echospire_sim.game.setup import ban_message


class AccountPages:
    def __init__(self, screen: SceneScreen, link: ServerLink, lookup: ContentLookup, is_online: bool) -> None:
        self._screen, self._link, self._lookup, self._is_online = screen, link, lookup, is_online

    async def heroes(self, start_quest: Callable[[HeroSheet, BoardQuest], Awaitable[None]]) -> None:
        screen = self._screen
        while True:
            choices = numbered(lined_up([*map(self._hero_row, self._link.profile.heroes)]))
            about = text("A hero keeps one class and faction, and goes through that faction's tutorial and campaign.")
            choices += [Choice(text("New hero"), "new", "n", about)] * self._is_online
            hero = await screen.ask(Scene(text("Heroes"), choices))
            if hero is None:
                return
            if hero == "new":
                await self._new_hero()
            elif quest := await self._board(hero):
                await start_quest(hero, quest)
                return

    def _hero_row(self, hero: HeroSheet) -> MenuRow:
        pair = self._lookup.pair_name(hero.class_id, hero.faction_id)
        won = ", ".join(self._lookup.name(key, "quests") for key in hero.won)
        cells = (hero.name, STRONG), pair, text(level_words(hero), ("  Legend" * hero.legend, GOLD))
        given = ", ".join(self._lookup.name(key, "unlocks") for key in hero.level_unlocks)
        facts = [f"Has won: {won or 'nothing yet'}.", f"Has from levels: {given}." * bool(given)]
        return MenuRow(cells, hero, joined([orders_heading(hero.orders) if hero.orders else None, *facts]))

    async def _new_hero(self) -> None:
        screen, lookup, content = self._screen, self._lookup, self._lookup.content
        classes = dict.fromkeys(content.pack.classes, "")
        if not (class_id := await pick_entry(screen, lookup, "Class", "classes", classes)):
            return
        quests = [key for key, quest in content.pack.quests.items() if not quest.is_quick_play]
        factions = dict.fromkeys(sorted({faction for key in quests for faction in content.factions_for(key)}))
        refusals = {key: ban_message(content, class_id, key) or "" for key in factions}
        if faction := await pick_entry(screen, lookup, "Faction", "factions", refusals):
            create = partial(self._link.server.create_hero, class_id=class_id, faction_id=faction)
            if await screen.ask_text("New hero", create, InputField("Name")):
                await self._link.refresh_account()

    async def _board(self, hero: HeroSheet) -> BoardQuest | None:
        screen, server = self._screen, self._link.server
        quests = {quest.id: quest for quest in self._link.profile.boards[hero.id]}
        board = [quests[key] for key in quests_in_order(self._lookup.pack) if key in quests]
        board.sort(key=lambda quest: not (hero.orders and hero.orders.quest == quest.id))
        rows = [self._quest_row(hero, quest) for quest in board]
        first_open = next((at for at, row in enumerate(rows) if board[at].status == "open" and not row.refusal), None)
        commands = [
            BACK,
            Choice(text("levels"), "levels", "l"),
            *[Choice(text("rename"), "rename", "r"), Choice(text("delete"), "delete", "x")] * self._is_online,
        ]
        choices = numbered(lined_up(rows))
        scene = Scene(text(f"{hero.name}: quests"), choices, commands=commands, cursor=first_open, details_beside=True)
        while (chosen := await screen.ask(scene)) == "levels":
            await screen.ask(Scene(picture=ladder(self._lookup, hero)))
        if chosen is None or isinstance(chosen, BoardQuest):
            return chosen
        if chosen == "rename":
            await screen.ask_text("Rename", partial(server.rename_hero, hero.id), InputField("Name", hero.name))
        elif await screen.confirm(f"Delete {hero.name}?", "The account keeps all that they won.", "Delete them"):
            await server.delete_hero(hero.id)
        await self._link.refresh_account()
        return None

    def _quest_row(self, hero: HeroSheet, quest: BoardQuest) -> MenuRow:
        if hero.orders and hero.orders.quest == quest.id:
            refusal = "Orders are taken online, since only the server knows their seed." * (not self._is_online)
            detail = paragraphs(orders_heading(hero.orders), entry_page(self._lookup, "quests", quest.id))
            return MenuRow((("orders", GOLD), quest.name), quest, detail, refusal=refusal)
        before = " or ".join(self._lookup.name(key, "quests") for key in quest.after)
        needs_win, needs_level = quest_locks(self._lookup.pack.quests[quest.id], hero.level, hero.won)
        refusal = (f"Win {before} first. " * needs_win + f"Reach level {quest.xp_level} first." * needs_level).strip()
        tier = f"Open up to tier {quest.highest_tier}." * (quest.highest_tier > 1)
        detail = paragraphs(entry_page(self._lookup, "quests", quest.id), (refusal or tier, GOLD))
        return MenuRow(((quest.status, GOOD * (quest.status == "open")), quest.name), quest, detail, refusal=refusal)

    async def unlocks(self) -> None:
        screen, profile, cursor = self._screen, self._link.profile, None
        while True:
            offers = sorted(
                profile.purse.unlocks,
                key=lambda offer: (offer.price is None, offer.price or offer.xp_level or inf, offer.name),
            )
            prompt = text("Unlocks: ", (f"{profile.purse.currency} currency", GOLD), f", level {profile.purse.level}")
            choices = lined_up([*map(self._offer_row, offers)])
            offer = await screen.ask(Scene(prompt, choices, cursor=cursor, details_beside=True))
            if offer is None:
                return
            cursor = screen.cursor
            if await screen.confirm(
                f"Buy {offer.name}?", f"It costs {offer.price} of your {profile.purse.currency}.", "Buy it"
            ):
                try:
                    profile.purse = await self._link.server.buy(offer.id)
                except RefusedError as error:
                    screen.tell(error)

    def _offer_row(self, offer: UnlockOffer) -> MenuRow:
        state, level = str(offer.price), self._link.profile.purse.level
        if offer.owned:
            state, refusal = "owned", "You own it."
        elif offer.price is not None:
            too_soon = is_too_soon(level, offer.xp_level)
            refusal = f"It is sold from level {offer.xp_level}, and your account is at level {level}." * too_soon
        elif offer.xp_level:
            state, refusal = f"level {offer.xp_level}", "It is not for sale. Each hero is given it at that level."
        else:
            state, refusal = "quest", "It is not for sale, and is won from a quest."
        detail = entry_page(self._lookup, "unlocks", offer.id)
        return MenuRow(((state, GOLD), offer.name), offer, detail, refusal=refusal)

    async def leaderboard(self) -> None:
        screen, lookup, rules = self._screen, self._lookup, self._lookup.pack.rules
        ids = {"quests": rules.default_quest, "difficulties": rules.default_difficulty}
        seed: str | None = None

        async def take_seed(written: str) -> None:
            nonlocal seed
            seed = typed_seed(written)

        filters = {"quests": "quest", "difficulties": "difficulty", "seed": "seed"}
        commands = [BACK, *(Choice(text(label), kind, label[0]) for kind, label in filters.items())]
        while True:
            rows = await self._link.server.leaderboard(ids["quests"], ids["difficulties"], seed)
            title = ", ".join(
                [*(lookup.name(key, kind) for kind, key in ids.items()), seed or "seeds that the server chose"]
            )
            picture = paragraphs((f"Leaderboard: {title}", STRONG), self._table(rows))
            kind = await screen.ask(Scene(picture=picture, commands=commands))
            if kind is None:
                return
            if kind == "seed":
                await screen.ask_text(
                    "Seed", take_seed, InputField("Leave it empty for seeds that the server chose.", seed or "")
                )
            else:
                entries = dict.fromkeys(getattr(lookup.pack, kind), "")
                ids[kind] = (
                    await pick_entry(screen, lookup, filters[kind].title(), kind, entries, ids[kind]) or ids[kind]
                )

    def _table(self, entries: list[LeaderboardRow]) -> Text:
        if not entries:
            return text("No verified run has ended here yet.")
        head = [(word, FAINT) for word in ("#", "Player", "Class", "Faction", "Result", "Tier", "Nodes", "Turns")]
        rows: list[list[Part]] = [
            [
                str(row.rank),
                (row.player, GOLD * (row.player == self._link.profile.account)),
                self._lookup.name(row.class_id, "classes"),
                self._lookup.name(row.faction_id, "factions"),
                row.status,
                *map(str, (row.tier, row.nodes_cleared, row.total_turns)),
            ]
            for row in entries
        ]
        return joined(columns([head, *rows], widest=16))
