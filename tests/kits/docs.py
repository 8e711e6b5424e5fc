"""The code in the manual."""

import re
import shlex
from itertools import dropwhile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [
    str(page.relative_to(ROOT)) for page in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/*.md")]
]


INLINE = "inline"


def blocks(page, *languages):
    """Each with its language, in the page's order. Code within a sentence is in the language `INLINE`."""
    found = re.findall(r"^```(\w*)\n(.*?)^```|`([^`]+)`", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    found = [(INLINE, span.replace("\n", " ")) if span else (language, text) for language, text, span in found]
    return [(language, text) for language, text in found if language in languages]


def lines(script):
    """The words of each command, less the variables that it sets."""
    for line in script.replace("\\\n", "").replace(" && ", "\n").splitlines():
        if words := list(dropwhile(re.compile("[A-Z_]+=").match, shlex.split(line, comments=True))):
            yield words


def commands_of(program):
    """The words that follow it, wherever the manual has them, each once."""
    texts = [text for page in sorted(PAGES) for _, text in blocks(page, "sh", INLINE) if f"{program} " in text]
    return list(dict.fromkeys(tuple(words[1:]) for text in texts for words in lines(text) if words[0] == program))
