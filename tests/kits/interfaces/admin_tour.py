"""Every page and every dialog of the admin and how to reach it. One that is added here is checked with the rest."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

from playwright.sync_api import expect

from kits.interfaces.service import PASSWORD, Api
from kits.servers.processes import until
from kits.weights import other_weights

CARD = "admin/draft/cards/rift_strike"
# Each path has something that is drawn last.
PAGES = {
    "": ".js-plotly-plot .cartesianlayer",
    "proposals": ".proposal",
    "simulations": ".job .verdict",
    # With results, these are checked in test_studies.py.
    **dict.fromkeys(["builds", "synergies", "seeds", "reviews", "training"], ".note:text('none yet'):visible"),
    "restrictions": ".matrix .q-checkbox",
    "effects": ".verb",
    "publish": ".job .verdict",
    "publications": ".changes",
    "audit": "tbody tr",
    "accounts": ".account",
    "content/cards": ".records td a",
    "content/cards/rift_strike": ".face",
    "content/enemies/siege_echo": ".timeline",
    "content/maps/rift": ".node",
    "content/events/wildcat_well": ".branch",
    "content/rules": ".node",
}


def furnish(api):
    """Gives every page something to show: a broken card, its sweep and proposals, and a draft with its comparison."""
    api.publish({"cards.ballast_punch.values.damage": 80})
    api.ended(api.post("simulation/jobs", {"kind": "sweep", "runs": 60}))
    compare(api)
    compare(api)


def compare(api):
    change_card(api)
    pairs = {"classes": ["anchor"], "factions": ["valerii", "aethari"]}
    api.ended(api.post("simulation/jobs", {"kind": "compare", **pairs, "runs": 20}))


def cancel_jobs(api):
    """A publication verifies the proposals that were accepted, and no scene waits for that."""
    for job in api.get("simulation/jobs"):
        if job["status"] in ("queued", "running"):
            api.raw("POST", f"simulation/jobs/{job['id']}/cancel")


def show(screen, path, last):
    screen.open(path)
    screen.page.locator(last).first.wait_for()


class Dialog(NamedTuple):
    open: Callable
    # For each button but Cancel and Close, a test of whether it has done its work.
    answers: dict[str, Callable] = {}  # noqa: RUF012
    # What to type before one of those is pressed.
    fill: Callable = lambda: None
    # Buttons that leave it open. `open` presses them.
    inner: tuple[str, ...] = ()


# By the file and function that draw it. Each is given a SuperAdmin's screen and API, and sets the scene.
DIALOGS = []


def drawn_by(source):
    def register(scene):
        DIALOGS.append((source, scene))
        return scene

    return register


def damage(api):
    return api.get(CARD)["data"]["values"]["damage"]


def change_card(api):
    """Gives the damage that it had."""
    was = damage(api)
    api.edit({"cards.rift_strike.values.damage": was + 1})
    return was


def new_card(api):
    key = f"spark_{uuid4().hex[:6]}"
    card = {"name": "Spark", "rarity": "common", "type": "skill", "cost": 1}
    api.post("admin/draft/cards", {"id": key, "data": card})
    return key


def edit_new_card(screen, api):
    key = new_card(api)
    show(screen, f"content/cards/{key}", ".face")
    screen.field("cost").fill("2")
    screen.shows("Unsaved", ".bar .badge")
    return key


def sees(screen, text, where):
    return lambda: screen.shows(text, where) or True


def has_value(field, value):
    return lambda: expect(field).to_have_value(value) or True


def type_passwords(screen, password):
    for label in ("New password", "Type it again"):
        screen.page.get_by_label(label).fill(password)


@drawn_by("accounts.py:change_password")
def own_password(screen, api):
    def fill():
        screen.page.get_by_label("Present password").fill(PASSWORD)
        type_passwords(screen, PASSWORD)

    def logs_in_again():
        """The change has ended the API's login."""
        api.get("auth/me", expect=401)
        api.tokens = Api(api.client).post("auth/login", {"name": "root", "password": PASSWORD})
        return True

    def opens():
        screen.unfold_menu()
        screen.button("Password").click()

    show(screen, "effects", ".verb")
    return Dialog(opens, {"Change it": logs_in_again}, fill)


@drawn_by("accounts.py:_reset_password")
def reset_password(screen, api):
    user = api.sign_up()
    show(screen, "accounts", ".account")
    row = screen.page.locator(".account").filter(has_text=user.get("auth/me")["name"])
    return Dialog(
        row.get_by_role("button", name="Reset password").click,
        {"Reset it": lambda: user.raw("GET", "auth/me").status_code == 401},
        lambda: type_passwords(screen, "battery staple"),
    )


@drawn_by("editing/dialogs.py:begin_record")
def new_record(screen, api):
    show(screen, "content/cards", ".records td a")
    return Dialog(
        screen.button("New").click,
        {"Start editing": sees(screen, "cards.arc_cutter", ".bar")},
        lambda: screen.page.get_by_label("Id", exact=True).fill("arc_cutter"),
    )


@drawn_by("editing/dialogs.py:conflict")
def changed_meanwhile(screen, api):
    api.edit({f"cards.{edit_new_card(screen, api)}.name": "Flare"})

    def leaves(cost):
        return lambda: has_value(screen.field("name"), "Flare")() and has_value(screen.field("cost"), cost)()

    return Dialog(screen.button("Save").click, {"Keep both": leaves("2"), "Drop mine": leaves("1")})


@drawn_by("editing/dialogs.py:conflict")
def deleted_meanwhile(screen, api):
    api("DELETE", f"admin/draft/cards/{edit_new_card(screen, api)}", version=1)
    return Dialog(screen.button("Save").click, {"Keep mine": sees(screen, "save again", ".q-notification")})


@drawn_by("editing/dialogs.py:history")
def record_history(screen, api):
    key = new_card(api)
    api.edit({f"cards.{key}.cost": 3})
    show(screen, f"content/cards/{key}", ".face")
    return Dialog(screen.button("History").click, {"Restore version 1": has_value(screen.field("cost"), "1")})


@drawn_by("editing/editor.py:_discard")
def discard_edits(screen, api):
    edit_new_card(screen, api)
    return Dialog(screen.button("Discard").click, {"Discard": has_value(screen.field("cost"), "1")})


@drawn_by("editing/deleting.py:delete_record")
def delete_record(screen, api):
    key = new_card(api)
    show(screen, f"content/cards/{key}", ".face")
    is_listing = sees(screen, "Text", ".records")
    return Dialog(
        screen.button("Delete").click, {"Delete": lambda: is_listing() and key not in api.get("admin/names")["cards"]}
    )


@drawn_by("editing/deleting.py:delete_record")
def delete_unsaved_record(screen, api):
    key = edit_new_card(screen, api)
    api("DELETE", f"admin/draft/cards/{key}", version=1)
    screen.shows("deleted from the draft", ".bar .banner:visible")
    return Dialog(screen.button("Delete").click, {"Delete": sees(screen, "Text", ".records")})


@drawn_by("editing/dialogs.py:explanation")
def record_in_use(screen, api):
    show(screen, "content/cards/rift_strike", ".face")
    return Dialog(screen.button("Delete").click)


@drawn_by("editing/add_enemy.py:__init__")
def add_enemy_to_runs(screen, api):
    api.post("admin/draft/enemies", {"id": "gnat", "data": {"name": "Gnat", "hp": 1}})
    show(screen, "content/enemies/gnat", ".timeline")
    return Dialog(screen.button("Add to runs").click, {"Add": lambda: "gnat" in api.get("admin/names")["encounters"]})


@drawn_by("editing/spreadsheets.py:import_csv")
def import_sheet(screen, api):
    name, chooser = f"Blow {uuid4().hex[:6]}", "Choose a CSV file, or drop one here"
    sheet = api.raw("GET", "admin/csv/cards").content.replace(api.get(CARD)["data"]["name"].encode(), name.encode())

    def opens():
        screen.button("Import CSV").click()
        with screen.page.expect_file_chooser() as files:
            screen.button(chooser).click()
        files.value.set_files({"name": "a.csv", "mimeType": "", "buffer": sheet})
        screen.shows(name, ".dialog")

    show(screen, "content/cards", ".records td a")
    return Dialog(opens, {"Import": lambda: api.get(CARD)["data"]["name"] == name}, inner=(chooser,))


@drawn_by("balance/job_results.py:_cells")
def rates_by_pair(screen, api):
    show(screen, "simulations", ".job .verdict")
    return Dialog(screen.button("By pair").first.click)


@drawn_by("balance/job_results.py:_measured")
def what_was_measured(screen, api):
    show(screen, "simulations", ".job .verdict")
    return Dialog(screen.button("What it measured").first.click)


@drawn_by("balance/jobs.py:_ask_to_delete")
def delete_results(screen, api):
    job = api.get("simulation/jobs")[0]
    show(screen, "simulations", ".job .verdict")
    return Dialog(
        screen.button("Delete results").first.click,
        {"Delete": lambda: api.get(f"simulation/jobs/{job['id']}")["status"] == "deleted"},
    )


def accepts_one_more(api):
    before = len(api.get("simulation/proposals", status="accepted"))
    return lambda: len(api.get("simulation/proposals", status="accepted")) == before + 1


@drawn_by("balance/modify_dialog.py:__init__")
def modify_proposal(screen, api):
    show(screen, "proposals", ".proposal")
    return Dialog(screen.button("Modify").first.click, {"Accept": accepts_one_more(api)})


@drawn_by("balance/proposals.py:_accept")
def accept_outdated_proposal(screen, api):
    proposal = api.get("simulation/proposals", status="open")[0]
    api.edit({path: value + 2 for path, value in proposal["changes"].items()})
    show(screen, "proposals", ".proposal")
    card = screen.page.locator(".proposal").filter(has_text=proposal["summary"]).first
    return Dialog(card.get_by_role("button", name="Accept").click, {"Accept anyway": accepts_one_more(api)})


@drawn_by("balance/proposals.py:_accept")
def accept_stale_proposal(screen, api):
    api.publish({"cards.rift_strike.values.damage": damage(api) + 1})
    cancel_jobs(api)
    show(screen, "proposals", ".proposal .badge")
    return Dialog(screen.button("Accept").first.click, {"Accept anyway": accepts_one_more(api)})


@drawn_by("versions/publish.py:_revert")
def revert_record(screen, api):
    change_card(api)
    show(screen, "publish", ".changes")
    entry = screen.page.locator(".entry").filter(has=screen.page.locator('a[href$="/cards/rift_strike"]'))
    live = api.get("gamedata/cards")["records"]["rift_strike"]
    return Dialog(entry.get_by_role("button", name="Revert").click, {"Revert": lambda: api.get(CARD)["data"] == live})


@drawn_by("versions/publish.py:_revert_weights")
def revert_weights(screen, api):
    api.raw("PUT", "admin/players/anchor", content=other_weights(), params={"revision": api.revision})
    show(screen, "publish", "text=other weights")
    return Dialog(
        screen.button("Revert the weights of The Anchor").click,
        {"Revert": lambda: not api.get("admin/draft")["retrained"]},
    )


@drawn_by("versions/publish.py:_publish")
def publish_draft(screen, api):
    change_card(api)
    show(screen, "publish", ".changes")

    def is_published():
        screen.page.get_by_label("Note for the history").wait_for(state="detached")
        cancel_jobs(api)
        return not api.get("admin/draft")["differences"]

    return Dialog(screen.button("Publish").click, {"Publish": is_published})


def publish_twice(api):
    """Gives the hash of the first."""
    first = api.publish({"cards.rift_strike.values.damage": damage(api) + 1})
    api.publish({"cards.rift_strike.values.damage": damage(api) + 1})
    return first["hash"]


@drawn_by("versions/publications.py:_roll_back")
def roll_back(screen, api):
    earlier = publish_twice(api)
    change_card(api)
    show(screen, "publications", ".changes")
    return Dialog(
        screen.button("Roll back to this").first.click,
        {"Roll back": lambda: api.get("gamedata/snapshot")["hash"] == earlier},
    )


@drawn_by("versions/publications.py:_roll_back")
def edited_during_a_rollback(screen, api):
    def opens():
        api.publish({"cards.rift_strike.values.damage": damage(api) + 1})
        show(screen, "publications", ".changes")
        screen.button("Roll back to this").first.click()
        screen.shows("What changes in the live game", ".dialog")
        change_card(api)
        screen.button("Roll back").click()
        until(lambda: screen.page.locator(".dialog").count() == screen.page.locator(".kept").count() == 1)

    return Dialog(opens)
