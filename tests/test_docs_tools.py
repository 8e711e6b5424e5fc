"""What the manual gives to other programs: pip, nginx, ClickHouse, Ray's launcher and Zensical."""

import io
import json
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import polars as pl
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from websockets.sync.client import connect

import echospire_sim as es
from kits.docs import ROOT, blocks, commands_of
from kits.interfaces.browser import LAPTOP, watched_page
from kits.interfaces.service import in_background
from kits.servers.processes import PATIENCE, Background, only_in_ci
from kits.servers.proxy import behind_nginx

pytestmark = only_in_ci

# These rent machines, so they are parsed and never invoked.
PARSE_RAY = """
import json, sys
from ray.scripts.scripts import cli

print(json.dumps([cli.commands[name].make_context(name, words).params for name, *words in json.loads(sys.argv[1])]))
"""


def test_every_pip_line_finds_what_it_asks_for(tmp_path):
    """Nothing is installed, since these tests run in that environment."""
    checkout = tmp_path / "checkout"
    subprocess.run(["git", "clone", "--quiet", ROOT, checkout], check=True)
    shutil.copy(ROOT / "pyproject.toml", checkout)
    asked = sorted(commands_of("pip"), key=lambda words: words[0] != "wheel")
    assert {words[0] for words in asked} == {"wheel", "install"}
    for verb, *words in asked:
        words = [word.replace("git+URL", f"git+file://localhost{checkout}") for word in words]
        pip = [sys.executable, "-m", "pip", verb, *["--dry-run"] * (verb == "install"), *words]
        ran = subprocess.run(pip, cwd=checkout, capture_output=True, text=True, timeout=PATIENCE)
        assert (ran.returncode, "does not provide the extra" in ran.stderr) == (0, False), (words, ran.stderr)


def test_the_launchers_commands_parse():
    asked = [words for words in commands_of("ray") if len(words) > 1]
    offline = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    with Background([sys.executable, "-c", PARSE_RAY, json.dumps(asked)], offline, ROOT) as parser:
        up, run, down = parser.finish().json
    assert all((ROOT / parsed["cluster_config_file"]).is_file() for parsed in (up, run, down))
    assert run["tmux"] and " echospire sweep " in run["cmd"]


def test_clickhouse_gives_the_reports_win_rates(tmp_path):
    results = es.sweep(classes="anchor", runs=40, policies="heuristic", out=tmp_path, report=False)
    ((_, query),) = blocks("docs/telemetry.md", "sql")
    program = "import sys, chdb; print(chdb.query(sys.argv[1], 'CSVWithNames'), end='')"
    found = pl.read_csv(io.BytesIO(subprocess.check_output([sys.executable, "-c", program, query], cwd=tmp_path)))
    assert found.rows() == sorted(results.win_rates().select("class", "faction", "win_rate").rows())


@pytest.fixture
def proxied(tmp_path):
    with in_background({"data": tmp_path / "data"}) as (_, api), behind_nginx(api, tmp_path) as proxy:
        yield proxy


def test_nginx_carries_the_api_and_the_admin_ui(proxied):
    client, trust = proxied
    # Past nginx's own default, and up to the server's limit.
    assert client.post("/api/v1/auth/login", json={"name": "x" * 3_900_000}).status_code == 422
    page = client.get("/admin/")
    assert page.is_success and "secure" in page.headers["set-cookie"].lower()
    host = client.base_url.netloc.decode()
    socket = f"wss://{host}/admin/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    with connect(socket, ssl=trust, origin=f"https://{host}", proxy=None) as opened:
        assert '"sid"' in opened.recv(PATIENCE)


def build_site(checkout):
    build = [sys.executable, "-m", "echospire_sim.devtools.manual.site"]
    return subprocess.run(build, cwd=checkout, capture_output=True, text=True, timeout=PATIENCE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("site")
    subprocess.run(["git", "clone", "--quiet", ROOT, checkout], check=True)
    shutil.copytree(ROOT / "docs", checkout / "docs", dirs_exist_ok=True)
    for name in ("zensical.toml", "CHANGELOG.md", "CONTRIBUTING.md"):
        shutil.copy(ROOT / name, checkout)
    built = build_site(checkout)
    assert built.returncode == 0, built.stdout + built.stderr
    return checkout / "site"


def test_a_broken_link_or_anchor_fails_the_sites_build(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "zensical.toml").write_text(
        re.sub(r"^nav = .*?^\]", "", (ROOT / "zensical.toml").read_text(), flags=re.DOTALL | re.MULTILINE)
    )
    (tmp_path / "OUTSIDE.md").write_text("# Outside\n\n[Back](docs/index.md#front)")
    for link, code in [("../OUTSIDE.md#outside", 0), ("../OUTSIDE.md#gone", 1), ("gone.md", 1), ("../gone.py", 1)]:
        (tmp_path / "docs/index.md").write_text(f"# Front\n\n[On]({link})")
        assert build_site(tmp_path).returncode == code, link


def test_the_site_has_the_lists_tables_and_code_that_github_shows(site):
    """Zensical's Markdown differs. For one thing, it wants a blank line before a list."""

    def outline(html):
        return re.findall(r"<(h[1-6]|ul|ol|li|table|tr|td|pre)\b|</(ul|ol)>", html)

    def is_alike(page):
        built = (site / page.with_suffix(".html").name).read_text("utf-8")
        article = built[built.index("<article") : built.index("</article>")]
        return outline(article) == outline(github.render(page.read_text("utf-8")))

    github = MarkdownIt().enable("table")
    assert [page.name for page in ROOT.glob("docs/*.md") if not is_alike(page)] == []


def test_the_sites_search_works_and_no_page_asks_another_host(site, browser):
    fetched = r'<(?:script|link|img|iframe)\b[^>]*\b(?:src|href)="(?:https?:)?//'
    assert [page.name for page in site.rglob("*.html") if re.search(fetched, page.read_text("utf-8"))] == []
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        with browser.new_context(viewport=LAPTOP) as context:
            page, trouble = watched_page(context, lambda url: url.startswith((address, f"blob:{address}")))
            page.goto(address)
            page.locator(".md-search__button").click()
            page.get_by_role("combobox").fill("EchoSpireVectorEnv")
            page.locator("a[href*='#class-echospirevectorenv']").click()
            expect(page.locator("h1")).to_contain_text("Python reference")
        server.shutdown()
    assert trouble == []
