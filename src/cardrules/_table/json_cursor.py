"""Decoding a long line of JSON a piece at a time.

`json.loads` needs twenty times the memory of some texts, such as a long array of empty arrays. So
that junk cannot fill the memory, the `json` module is only ever shown a short window on the line.
"""

import json
from collections.abc import Iterator

_WINDOW = 2**18  # characters; one change, with the longest names and remarks, is under half of this
_decode = json.JSONDecoder().raw_decode


class JsonCursor:
    """A place in a JSON text, which moves on as it reads. Bad JSON raises `ValueError`."""

    def __init__(self, text: str, at: int = 0) -> None:
        self.at = at
        self._text = text
        self._open_window()

    def value(self) -> object:
        """Decode the next value whole. One that is longer than half a window may be refused."""
        self._skip_spaces()
        if self.at - self._window_start > _WINDOW // 2:
            self._open_window()
        value, end = _decode(self._window, self.at - self._window_start)
        self.at = self._window_start + end
        return value

    def items(self) -> Iterator[object]:
        """Decode the items of the array that comes next, one by one."""
        self._expect("[")
        if self._accept("]"):
            return
        yield self.value()
        while self._accept(","):
            yield self.value()
        self._expect("]")

    def members(self) -> Iterator[str]:
        """Yield each key of the object that comes next. The caller reads its value in between."""
        self._expect("{")
        if self._accept("}"):
            return
        yield self._key()
        while self._accept(","):
            yield self._key()
        self._expect("}")

    def expect_end(self) -> None:
        """Check that nothing but spaces is left."""
        self._skip_spaces()
        if self.at < len(self._text):
            raise ValueError(f"Expected the end at {self.at}.")

    def _key(self) -> str:
        key = self.value()
        if not isinstance(key, str):
            raise ValueError(f"Expected a key before {self.at}.")
        self._expect(":")
        return key

    def _accept(self, mark: str) -> bool:
        """Pass over this punctuation mark if it comes next, and say whether it did."""
        self._skip_spaces()
        if not self._text.startswith(mark, self.at):
            return False
        self.at += 1
        return True

    def _expect(self, mark: str) -> None:
        if not self._accept(mark):
            raise ValueError(f"Expected {mark} at {self.at}.")

    def _skip_spaces(self) -> None:
        while self._text.startswith((" ", "\t", "\r"), self.at):
            self.at += 1

    def _open_window(self) -> None:
        self._window_start = self.at
        self._window = self._text[self.at : self.at + _WINDOW]
