"""Bytes to text."""

import re
from contextlib import suppress
from pathlib import Path

from answerlab.errors import InputError

BOM = "\ufeff"
# What spreadsheets save in Europe. With every known encoding allowed, a few accented names
# among English sentences are too little to go by.
LIKELY = ["cp1252", "cp1250", "cp1251", "utf_16_le", "utf_16_be", "utf_16", "utf_32"]


def decode(path: Path, data: bytes, encoding: str | None) -> tuple[str, str, list[str]]:
    """The text with its byte-order mark, if any; its encoding; and a warning if that is a guess.

    `encoding` is the user's choice. It is not applied to a file that is plainly Unicode, so that
    it can name the code page of either the answers or the key.
    """
    # charset-normalizer takes some valid UTF-8, such as a sheet with one €, for a code page.
    if b"\0" not in data[:4]:
        with suppress(UnicodeDecodeError):
            return data.decode(), "utf-8", []
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=LIKELY).best()
    chosen = guess.encoding if guess and (guess.bom or not encoding) else encoding
    if chosen is None:
        raise InputError(
            f"{path} is not text in a usual encoding. Save it as XLSX or as CSV UTF-8, "
            "or name its encoding with --encoding."
        )
    try:
        content = data.decode(chosen)
    except UnicodeError as error:
        raise InputError(f"Cannot read {path} with --encoding {chosen}: {error}.") from None
    if encoding or chosen.startswith("utf"):
        return content, chosen, []
    doubtful = [word for word in re.split(r"[\s,;]", content) if not word.isascii()]
    sample = " ".join(doubtful[:4])[:60]
    warning = (
        f"{path.name} is not Unicode, and was read as {chosen}. If {sample!r} looks wrong, name "
        "another with --encoding: cp1250 is Central European, cp1252 Western, cp1251 Cyrillic."
    )
    return content, chosen, [warning]
