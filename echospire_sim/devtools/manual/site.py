"""Builds the manual as a site, in `site`. It needs the extra `docs`.

The pages link to files all over the repository, and a site has only pages. So this gathers the manual in
`build/manual`, with a page for each file or folder that is linked to, and runs Zensical on that.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

GATHERED = Path("build/manual")
_DOCS = Path("docs")
_CODE_OR_LINK = re.compile(r"^ *(```+).*?^ *\1|`[^`]+`|\]\((?!\w+:)(?P<path>[^)#\s]+)", re.DOTALL | re.MULTILINE)
_CODE_OR_ITEM = re.compile(r"^(```+)(?s:.*?)^\1|^(?P<first>(?:-|\d+\.) .*\n)(?P<rest>(?:\n*  .*\n)+)", re.MULTILINE)
_PICTURES = (".png", ".svg", ".jpg")


def gather() -> list[str]:
    """Gives the links to files that are not there. Zensical checks only those to pages and their headings."""
    shutil.rmtree(GATHERED, ignore_errors=True)
    shutil.copytree(_DOCS, GATHERED)
    found, broken = sorted(_DOCS.glob("*.md")), list[str]()
    for source in found:
        page = GATHERED / _place(source)
        page.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix in _PICTURES:
            shutil.copy(source, page)
        else:
            page.write_text(_relinked(source, found, broken), "utf-8")
    return broken


def _place(source: Path) -> Path:
    """Within the site, which would leave out a hidden folder and take a README for its folder's page."""
    if source.is_relative_to(_DOCS):
        return source.relative_to(_DOCS) if source.is_file() else Path("index.md")
    name = re.sub(r"(^|/)\.", r"\1", source.as_posix().lower()).removesuffix(".md").replace("readme", "read-me")
    return Path("repository", name if source.suffix in _PICTURES else f"{name.replace('.', '-')}.md")


def _relinked(source: Path, found: list[Path], broken: list[str]) -> str:
    """Each of its links adds to `found` or to `broken`."""

    def moved(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        target = Path(os.path.relpath(source.parent / link["path"]))
        if not target.exists() or target.parts[:1] in ((), ("..",)):
            broken.append(f"{source}: {link['path']} is no file or folder in this repository.")
            return link[0]
        if target not in found:
            found.append(target)
        return f"]({Path(os.path.relpath(_place(target), _place(source).parent)).as_posix()}"

    return _CODE_OR_LINK.sub(moved, _as_markdown(source))


def _as_markdown(source: Path) -> str:
    title = f"# `{source.as_posix()}`"
    if source.is_dir():
        names = subprocess.check_output(["git", "ls-files", "-z"], cwd=source, text=True).split("\0")
        return "\n".join([title, "", *(f"- [`{name}`]({source.name}/{name})" for name in names if name)])
    text = source.read_text("utf-8")
    if source.suffix == ".ipynb":
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
        return "\n\n".join(_fenced(cell, "python") if kind == "code" else cell for kind, cell in cells)
    if source.suffix == ".md":
        return _CODE_OR_ITEM.sub(_indented, text)
    return f"{title}\n\n{_fenced(text, source.suffix[1:])}"


def _indented(item: re.Match[str]) -> str:
    """Zensical nests something in a list's item only by four spaces, where GitHub is content with two or three."""
    return item["first"] + textwrap.indent(textwrap.dedent(item["rest"]), "    ") if item["first"] else item[0]


def _fenced(code: str, language: str) -> str:
    return f"````{language}\n{code.rstrip()}\n````\n"


if __name__ == "__main__":
    if missing := gather():
        sys.exit("\n".join(missing))
    sys.exit(subprocess.call([sys.executable, "-m", "zensical", "build", "--strict", "--clean"]))
