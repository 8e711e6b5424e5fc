"""Commands that are printed for users to paste, quoted for this system's shell."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def command_line(*words: object) -> str:
    quote = _for_cmd if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_cmd(word: str) -> str:
    """cmd.exe knows only double quotes, and expands %NAME% even within them."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if word.count("%") < 2:
        return _in_double_quotes(word)
    return "^%".join(map(_in_double_quotes, word.split("%")))


def _in_double_quotes(text: str) -> str:
    # Backslashes are special only before a quote. A quote is doubled, since cmd.exe would take \" to end the quoting.
    escaped = re.sub(r'(\\+)("|\Z)', r"\1\1\2", text).replace('"', '""')
    return f'"{escaped}"'
