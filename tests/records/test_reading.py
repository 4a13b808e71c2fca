import os
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import RecordError, records

FIXTURES = Path(__file__).parent / "format-1"
CLEAN = (FIXTURES / "by-hand.txt").read_text(encoding="utf-8")
LINES = CLEAN.splitlines()


@pytest.mark.parametrize(
    ("name", "steps", "ranks", "names"),
    [
        ("babakobuta.txt", [35], (0, 0), ("花子", 'Smith, "J" #2')),
        ("bomb.txt", [55], (5, 0, 1, 4, 3, 2), ()),
        ("by-hand.txt", [7], (0, 1), ()),
        ("match-in-progress.txt", [31, 9], (1, 0, 2), ("A", "B", "C")),
    ],
)
def test_format_1_replays_for_ever(name, steps, ranks, names):
    match = records.load(FIXTURES / name)
    assert [len(record.steps) for record in match] == steps
    assert match[0].game.outcome(match[0].last_state()).ranks == ranks
    assert match[-1].names == names


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


TYPED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "upper": CLEAN.upper(),
    "tabs": CLEAN.replace(" ", "\t"),
    "full-width": full_width(CLEAN).replace(" ", "\u3000"),
    "blank lines": "\n \n" + CLEAN.replace("\n", " \n\n  "),
    "no last newline": CLEAN.rstrip(),
    "japanese": CLEAN.replace("bakabakashika", "Oh～！ばかばかしかっ！").replace("deer", "鹿"),
    "keys first": "players : 2\nbomb: no\nOne-Winner-Per-Call:off\n"
    + CLEAN.replace("players: 2", ""),
}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]
)
@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_file_as_people_save_it(text, encoding):
    named = None if encoding.startswith("utf-8") else encoding
    assert records.loads(text.encode(encoding), encoding=named) == records.loads(CLEAN)


def test_no_break_spaces_and_decomposed_kana():
    text = CLEAN.replace(" ", "\u00a0").replace("point", unicodedata.normalize("NFD", "ばか"))
    assert records.loads(text) == records.loads(CLEAN)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Renée, Al", "latin-1"),
        ("O’Brien, Al", "cp1252"),
        ("花子, Al", "euc_jp"),
        ("太郎、ﾊﾅｺ", "cp932"),
        ("A, B", "utf-16"),
        ("A, B", "utf-16-le"),
        ("A, B", "utf-16-be"),
    ],
)
def test_another_encoding_is_never_guessed_and_can_be_named(names, encoding):
    text = f"game: babakobuta\nnames: {names}\n"
    with pytest.raises(RecordError, match=r"not text in UTF-8.*--encoding"):
        records.loads(text.encode(encoding))
    assert records.loads(text.encode(encoding), encoding=encoding) == records.loads(text)


QUICK_TAKE, DECLINED = [*LINES[:9], "0 take 0"], [*LINES[:9], "0 no-point"]


@pytest.mark.parametrize(
    ("header", "lines", "scramble"),
    [
        ("", LINES, True),
        ("", QUICK_TAKE, True),
        ("", DECLINED, False),
        ("format: 1", LINES, False),
        ("format: 2", LINES, False),
        ("format: 2\nscramble: true", QUICK_TAKE, True),
        ("format: 3", LINES, True),
        ("format: 3\nscramble: false", DECLINED, False),
    ],
)
def test_what_it_means_to_leave_scramble_out(header, lines, scramble):
    [record] = records.loads("\n".join([header, *lines]))
    assert record.options.scramble is scramble


@pytest.mark.parametrize(("header", "lines"), [("format: 3", DECLINED)])
def test_a_step_of_the_other_reading_is_refused_with_the_reason(header, lines):
    with pytest.raises(RecordError, match="option scramble"):
        records.loads("\n".join([header, *lines]))


def changed(line, text):
    return "\n".join([*LINES[: line - 1], text, *LINES[line:]])


@pytest.mark.parametrize(
    ("text", "line", "cause", "clause"),
    [
        ("", 1, "empty", None),
        ("# only this", 1, "empty", None),
        ("hello there", 1, "Expected a line such as", None),
        (changed(2, "gmae: bakabakashika"), 2, "Did you mean 'game'", None),
        (changed(2, "game: bakabakashka"), 2, "Did you mean 'bakabakashika'", None),
        (changed(3, "playres: 2"), 3, "Did you mean 'players'", None),
        (changed(3, "players 2"), 3, "colon is missing", None),
        ("game: babakobuta\nnames: A, B\nsecret_switch true", 3, "colon is missing", None),
        (changed(3, "players: 9"), 3, "players must be", None),
        (changed(4, "bomb: maybe"), 4, "bomb must be true or false", None),
        (changed(4, "players: 2"), 4, "already, on line 3", None),
        (changed(4, "format: 4\nwhatever it holds"), 4, "newer", None),
        (changed(4, "format: one"), 4, "format must be", None),
        (changed(4, "names: A"), 4, "2 seats", None),
        (changed(4, "names: A,"), 4, "commas between", None),
        (changed(4, 'names: A, "B'), 4, "double quotes", None),
        (changed(4, r'names: A, "\q"'), 4, "not valid JSON", None),
        (changed(7, "0 call shikasi"), 7, "Did you mean 'shikashi'", None),
        (changed(7, "bomb: true"), 7, "belongs in the header", None),
        (changed(8, "0 discard 5"), 8, "no deer inward", "shikashi.discard"),
        (changed(9, "1 discard 4 " + "x" * 30_000), 9, "This line is too long", None),
        (changed(11, ""), 12, "stop before the game ends", None),
        (changed(12, "result: 1 0"), 12, "lead to the result '0 1'", None),
        (changed(12, "result: won"), 12, "each seat's rank", None),
        (changed(12, "1 no-point"), 12, "over", "turn.over"),
        (changed(12, "game: babakobuta"), 12, "keeps to one game", None),
        (changed(12, "game: bakabakashika\nfool: 0\ngenius: 1"), 14, "genius was seat 0", None),
        ("game: babakobuta\ngame: babakobuta", 2, "not over", None),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_line(text, line, cause, clause):
    with pytest.raises(RecordError, match=cause) as error:
        records.loads(text, "game.txt")
    assert str(error.value).startswith(f"game.txt:{line}: ")
    assert (error.value.line, error.value.clause) == (line, clause)
    assert len(str(error.value)) < 300


def test_a_file_beyond_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "big"
    path.touch()
    os.truncate(path, 2**36)
    for source in (path, "/dev/zero") if os.name == "posix" else (path,):
        with pytest.raises(RecordError, match="8 MiB at most"):
            records.load(source)


def test_a_file_that_cannot_be_read(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(RecordError, match="Cannot read it"):
            records.load(path)


SCRAPS = st.one_of(
    st.sampled_from([*LINES, "names: A, B", "format: 1", "genius: 0", "fool: 1", ":", "result:"]),
    st.text(),
    st.tuples(st.sampled_from(["game", "names", "result", "format", "players"]), st.text()).map(
        ":".join
    ),
)


@given(
    st.lists(st.tuples(st.integers(0, len(LINES)), SCRAPS), max_size=3),
    st.binary(),
    st.integers(0, 300),
)
def test_any_input_is_read_or_refused(edits, junk, at):
    lines = list(LINES)
    for line, scrap in edits:
        lines[line : line + 1] = [scrap]
    text = "\n".join(lines)
    for data in (text, junk, text.encode()[:at] + junk + text.encode()[at:]):
        try:
            match = records.loads(data)
        except RecordError as error:
            problem = str(error)
        else:
            problem = ""
            assert records.loads(records.dumps(match)) == match
        assert problem.isprintable()
