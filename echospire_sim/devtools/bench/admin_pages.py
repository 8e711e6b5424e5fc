"""Run as a program, with a folder and a patch: times the admin UI in Chromium, from each click to what it shows."""

import json
import secrets
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from echospire_sim.devtools.bench.api_load import ApiPlayer
from echospire_sim.devtools.bench.server import serving

OPENINGS = ("open the card list", "open an editor")
EDITS = ("preview a name", "preview a number", "preview one effect less", "save an edit", "preview a fault")
# Chromium's own background requests are stopped, and it can find no other host.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ^NOTFOUND, EXCLUDE 127.0.0.1",
]
_ROUNDS = 5
_SHOWS = "([shown, was]) => (document.querySelector(shown)?.textContent ?? was) !== was"


def _rounds(page: Any) -> dict[str, list[float]]:
    def timed(work: str, act: Callable[[], object], shown: str, was: str | None = None) -> None:
        began = time.perf_counter()
        act()
        page.wait_for_function(_SHOWS, arg=[shown, was])
        found[work].append(time.perf_counter() - began)

    def edited(work: str, act: Callable[[], object], shown: str = ".faces") -> None:
        timed(work, act, shown, page.locator(shown).first.text_content())

    def typing(label: str, text: str) -> Callable[[], object]:
        return partial(page.get_by_label(label, exact=True).first.element_handle().fill, text)

    found: dict[str, list[float]] = defaultdict(list)
    name, number, effect, save, fault = EDITS
    for done in range(_ROUNDS):
        timed(OPENINGS[0], page.locator("nav").get_by_text("Cards", exact=True).click, ".records td a")
        timed(OPENINGS[1], page.locator(".records td a").nth(5 * done).click, ".face")
        timed("reload an editor", page.reload, ".face")
        edited(name, typing("Name", f"Card {done}"))
        edited(number, typing("Cost", "7"))
        edited(effect, page.locator(".item .tools").get_by_role("button", name="Remove").last.click)
        edited(save, page.get_by_role("button", name="Save", exact=True).click, ".bar .badge")
        timed(fault, typing("Cost", "-1"), ".bar .fault:not(:empty):not(.warning)")
    return found


def measure(port: int, data: Path, patch: Path) -> dict[str, list[float]]:
    from playwright.sync_api import sync_playwright

    account = {"name": "designer", "password": secrets.token_hex()}
    admin = ApiPlayer(port, "setup", **account, token=(data / "setup-token").read_text())
    edited = admin.ask("admin/draft", {"revision": 1, "patch": json.loads(patch.read_bytes())}, "PATCH")
    admin.ask("admin/publications", {"revision": edited["revision"]})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page()
        page.goto(f"http://127.0.0.1:{port}/admin/")
        for label, text in account.items():
            page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        page.locator("nav").wait_for()
        return _rounds(page)


if __name__ == "__main__":
    with serving(Path(sys.argv[1])) as served:
        print(json.dumps(measure(served, Path(sys.argv[1]), Path(sys.argv[2]))))
