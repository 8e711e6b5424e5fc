"""The frame around every page: the modules, their tabs, and the state of the draft."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import unquote, urlsplit

from nicegui import PageArguments, ui

from echospire_sim.admin import accounts, effects, reviews, widgets
from echospire_sim.admin.balance import dashboard, launcher, proposals
from echospire_sim.admin.editing import editor, listing, overwrites, restrictions
from echospire_sim.admin.editing.record_links import RULES_TITLE
from echospire_sim.admin.logins import Access, log_out
from echospire_sim.admin.page import POLL_SECONDS, PageContext, draft_name
from echospire_sim.admin.unsaved import UnsavedEdits
from echospire_sim.admin.versions import audit, publications, publish
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.client.designer import DesignerApi
from echospire_sim.api.models.accounts import Account, Role
from echospire_sim.api.models.records import RULES
from echospire_sim.formatting import counted, humanize

# Given the context, and the parameters of its path.
DrawPage = Callable[..., Awaitable[None]]

_PAGES: dict[str, tuple[str, DrawPage]] = {
    "/": ("Overview", dashboard.draw),
    "/proposals": ("Proposals", proposals.draw),
    "/simulations": ("All jobs", launcher.draw),
    "/builds": ("Builds", partial(launcher.draw_study, kind="builds")),
    "/synergies": ("Synergies", partial(launcher.draw_study, kind="synergies")),
    "/seeds": ("Daily seeds", partial(launcher.draw_study, kind="seeds")),
    "/reviews": ("Run reviews", reviews.draw),
    "/training": ("Training", partial(launcher.draw_study, kind="train")),
    "/restrictions": ("Restriction matrix", restrictions.draw),
    "/effects": ("Effects", effects.draw),
    "/publish": ("Publish", publish.draw),
    "/publications": ("History", publications.draw),
    "/audit": ("Audit log", audit.draw),
    "/accounts": ("Accounts", accounts.draw),
}
# Each tab is a page's path, or a kind of content. A kind that is not listed joins `_THE_REST`.
_THE_REST = "Map and economy"
_MODULES = {
    "Balance dashboard": ["/", "/proposals"],
    "Simulations": ["/simulations", "/builds", "/synergies", "/seeds", "/reviews", "/training"],
    "Cards": ["cards", "constructs", "statuses", "keywords"],
    "Enemies": ["enemies", "encounters", "difficulties"],
    "Classes and factions": ["classes", "factions", "/restrictions", "unlocks"],
    "Relics": ["relics", "consumables"],
    _THE_REST: ["maps", RULES, "run_rules"],
    "Quests and events": ["quests", "events", "minigames"],
    "Effect registry": ["/effects"],
    "Versions": ["/publish", "/publications", "/audit"],
    "Accounts": ["/accounts"],
}


async def draw(connection: Connection, account: Account, access: Access, unsaved: UnsavedEdits) -> None:
    page = PageContext(DesignerApi(connection), account, unsaved)
    await page.refresh()
    # Nothing is awaited once drawing has begun, since the tab may close meanwhile and take the frame with it.
    overwritten = await overwrites.undismissed(page)
    frame = _Frame(page, connection)
    with frame.main:
        overwrites.draw(page, overwritten)
        pages: dict[str, DrawPage] = {"/content/{kind}": _kind, "/content/{kind}/{member}": _record}
        pages |= {path: draw_page for path, (_, draw_page) in _PAGES.items()}
        with widgets.RenderBoundary():
            ui.sub_pages({path: _route(page, access, path, draw_page) for path, draw_page in pages.items()})
    router = ui.context.client.sub_pages_router
    router.on_path_changed(frame.arrive)
    frame.mark(router.current_path)
    widgets.poll(POLL_SECONDS, page.refresh)


class _Frame:
    def __init__(self, page: PageContext, connection: Connection) -> None:
        self._page, self._modules = page, _modules(page)
        widgets.small_button("Skip to the page", lambda: widgets.focus_in_place(self._title)).classes("skip")
        with ui.element("nav").classes("side").props("aria-label=Modules"):
            widgets.text("EchoSpire", "brand")
            # Only a narrow screen shows it.
            self._menu = widgets.small_button("Menu", self._toggle_menu).classes("menu").props("aria-expanded=false")
            self._links = {title: ui.link(title, _path(tabs[0])) for title, tabs in self._modules.items()}
            _draft_state(page)
            widgets.text(f"{page.account.name}, {page.account.role}", "who")
            with widgets.row():
                widgets.small_button("Password", lambda: accounts.change_password(connection))
                widgets.small_button("Log out", lambda: log_out(connection))
        with ui.element("main").classes("page") as self.main, ui.element("header"):
            self._title, self._tabs = widgets.heading("", 1).props("tabindex=-1"), ui.element().classes("tabs")

    def arrive(self, path: str) -> None:
        # A dialog that is open when the browser goes back would act on the page that was left.
        for box in [each for each in self.main.client.layout.descendants() if isinstance(each, ui.dialog)]:
            box.close()
        self.mark(path)
        self._menu.props("aria-expanded=false")
        # The link that led here is gone, or far from the page's own controls.
        widgets.focus_in_place(self._title)

    def mark(self, path: str) -> None:
        words = urlsplit(path).path.rstrip("/").split("/")
        here = words[2] if words[1:2] == ["content"] and words[2:] else "/" + "/".join(words[1:])
        module = next((title for title, tabs in self._modules.items() if here in tabs), "")
        self._title.text = module or "No such page"
        for title, link in self._links.items():
            _mark_link(link, title == module)
        with self._tabs.clear():
            ui.page_title(f"{self._title.text}: EchoSpire admin")
            tabs = self._modules.get(module, [])
            unused = [tab for tab in tabs if tab != here and not self._is_used(tab)]
            for tab in tabs if len(tabs) > 1 else ():
                if tab not in unused:
                    _mark_link(ui.link(_title(tab), _path(tab)), tab == here)
            if kinds := [tab for tab in unused if tab not in _PAGES]:
                with ui.element("details").classes("unused"):
                    widgets.text("Unused parts", tag="summary")
                    for kind in kinds:
                        ui.link(_title(kind), _path(kind))

    def _is_used(self, tab: str) -> bool:
        return bool(self._page.names.get("factions" if tab == "/restrictions" else tab, True))

    def _toggle_menu(self) -> None:
        self._menu.props["aria-expanded"] = "true" if self._menu.props["aria-expanded"] == "false" else "false"


def _modules(page: PageContext) -> dict[str, list[str]]:
    listed = {tab for tabs in _MODULES.values() for tab in tabs}
    modules = _MODULES | {_THE_REST: _MODULES[_THE_REST] + [kind for kind in page.names if kind not in listed]}
    return {
        title: tabs for title, tabs in modules.items() if title != "Accounts" or page.account.role == Role.SUPER_ADMIN
    }


def _title(tab: str) -> str:
    return _PAGES[tab][0] if tab in _PAGES else RULES_TITLE if tab == RULES else humanize(tab)


def _path(tab: str) -> str:
    return tab if tab in _PAGES else f"/content/{tab}"


def _mark_link(link: ui.link, is_here: bool) -> None:
    link.props["aria-current"] = "page" if is_here else "false"


def _route(page: PageContext, access: Access, path: str, draw_page: DrawPage) -> Callable[..., object]:
    async def build(arguments: PageArguments) -> None:
        # NiceGUI builds the page of a path's beginning, and then shows its 404 without stopping that.
        if not arguments.remaining_path and await access.holds():
            page.choices.setdefault(path, {}).update(arguments.query_parameters)
            # Leaving the page cancels this task, and the frame must still hear of the change.
            await asyncio.shield(page.refresh())
            await draw_page(page, **arguments.path_parameters)

    return build


async def _kind(page: PageContext, kind: str) -> None:
    await (editor.draw(page, (RULES, RULES)) if kind == RULES else listing.draw(page, kind))


async def _record(page: PageContext, kind: str, member: str) -> None:
    await editor.draw(page, (kind, unquote(member)))


def _draft_state(page: PageContext) -> None:
    def show() -> None:
        changes, unsaved = len(page.draft.differences) + len(page.draft.retrained), len(page.unsaved.all())
        name.text = draft_name(page.draft.hash).capitalize()
        state.text = counted(changes, "unpublished change") if changes else "As published"
        waiting.text, waiting.visible = counted(unsaved, "unsaved edit"), unsaved > 0

    with ui.element().classes("state") as box:
        name, state, waiting = widgets.text(""), ui.link("", "/publish"), ui.link("", "/publish").classes("warn")
    page.watch(box, show)
    page.unsaved.on_change = show
    show()
