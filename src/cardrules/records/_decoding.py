"""Bytes to text, in whichever encoding an editor has used."""

import codecs
import re

from cardrules._core.language import Message
from cardrules.records._record import RecordError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF16_GUESSES = ("utf-16-le", "utf-16-be")

# Much else decodes as Shift_JIS by accident. These are the marks of that.
_UNASSIGNED = re.compile("[\x80-\x9f\ue000-\uf8ff]")
_LATIN_1_WORD = re.compile(rb"(?<![\x80-\xff])[A-Za-z][\xc0-\xff][a-z]|[ ,][\xc0-\xdf][a-z]{2}")
_EUC_KANA = re.compile(rb"(?:[\xa4\xa5][\xa1-\xf6]){2}")
_UTF8_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{2}")


def decode(data: bytes, source: str) -> str:
    encoding = _marked(data) or _utf16_without_a_mark(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        good = data[: error.start].decode(encoding or "utf-8")
    if not encoding and not _UTF8_JAPANESE.search(good) and (text := _shift_jis(data)):
        return text
    line = len(re.findall(r"\r\n|\r|\n", good)) + 1
    raise RecordError(
        source,
        line,
        Message("This is not text in UTF-8, UTF-16 or Shift_JIS. Save it as UTF-8."),
    )


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _utf16_without_a_mark(data: bytes) -> str | None:
    """Every record has line ends and spaces or colons, which give the byte order away."""
    if b"\0" not in data:
        return None
    head = data[:4096]

    def blanks(encoding: str) -> int:
        return sum(map(head.decode(encoding, "ignore").count, "\n\r :"))

    best = max(_UTF16_GUESSES, key=blanks)
    return best if blanks(best) > head.count(b"\n") / 2 else None


def _shift_jis(data: bytes) -> str | None:
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError:
        return None
    accident = _UNASSIGNED.search(text) or _LATIN_1_WORD.search(data) or _EUC_KANA.search(data)
    return None if accident else text
