"""The code in the manual."""

import re
import shlex
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", *(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]

INLINE = "inline"
_CODE = re.compile(
    r"(?:^ *<!-- not run: (?P<excuse>\S[^\n]*?) -->\n)?"
    r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<text>.*?)^ *(?P=fence)"
    r"|`(?P<span>[^`]+)`",
    re.DOTALL | re.MULTILINE,
)


class Block(NamedTuple):
    line: int
    # Code within a sentence is in the language `INLINE`.
    language: str
    text: str
    # Why it cannot run, from `<!-- not run: ... -->` on the line before it.
    excuse: str | None = None


def parse(markdown):
    for found in _CODE.finditer(markdown):
        line = markdown.count("\n", 0, found.start("span" if found["span"] else "fence")) + 1
        if found["span"]:
            yield Block(line, INLINE, found["span"].replace("\n", " "))
        else:
            text = re.sub(f"^{found['indent']}", "", found["text"], flags=re.MULTILINE)
            yield Block(line, found["language"].strip(), text, found["excuse"])


def code_of(page):
    return list(parse((ROOT / page).read_text("utf-8")))


def blocks(page, *languages):
    """Each text with its language, in the page's order."""
    return [(block.language, block.text) for block in code_of(page) if block.language in languages]


def lines(script):
    """The words of each command, less the variables that it sets."""
    for line in script.replace("\\\n", "").replace(" && ", "\n").splitlines():
        if words := list(dropwhile(re.compile("[A-Z_]+=").match, shlex.split(line, comments=True))):
            yield words


def commands_of(program):
    """The words that follow it, wherever the manual has them, each once."""
    texts = [text for page in sorted(PAGES) for _, text in blocks(page, "sh", INLINE) if f"{program} " in text]
    return list(dict.fromkeys(tuple(words[1:]) for text in texts for words in lines(text) if words[0] == program))
