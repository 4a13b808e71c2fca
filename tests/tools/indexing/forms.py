"""Every way in which a word may be typed, and the terms that each stands for."""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

from janome.tokenizer import Tokenizer
from snowballstemmer import stemmer

from cardrules._cli.search import folded

_SMALL_WORDS = """a am an and are as at be been but by can could did do does for from get got had
has have he her him his i if im in is it its just may me my of on or our she should so that
the their them then there they this to us was we were what will with would you your
dad mum mom sister する いる ある いい なる できる こと もの の ん よう とき くる しまう れる
られる せる てる ちゃう どう これ それ"""
_SMALL_PARTS = ("助詞", "助動詞", "記号", "フィラー")
_ROWS = {
    "う": "わいうえおっ",
    "く": "かきくけこいっ",
    "ぐ": "がぎぐげごい",
    "す": "さしすせそ",
    "つ": "たちつてとっ",
    "ぬ": "なにぬねのん",
    "ぶ": "ばびぶべぼん",
    "む": "まみむめもん",
    "る": "らりるれろっ",
}
_AFTER_A_STEM = ("る", "た", "て", "ない", "られ", "れ", "ます", "ちゃ", "よう")
_ENDINGS = """ても てもいい たら ったら のは のに には では とき ときは いいの いいですか ですか
どうする どうなる なかった なきゃ ないと だめ ちゃった けど から まで って"""


class Analyser:
    """Splits Japanese into words with Janome, which is taught the games' own words."""

    def __init__(self, readings):
        self.readings = readings
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "words.csv")
            path.write_text("".join(f"{w},名詞,{r}\n" for w, r in readings.items()), "utf-8")
            self.tokenizer = Tokenizer(str(path), udic_type="simpledic")

    def tokens(self, text):
        return self.tokenizer.tokenize(re.sub("[～〜]", "", text))

    def in_kana(self, text):
        return "".join(map(_reading, self.tokens(text)))


def _reading(token):
    return token.surface if token.reading == "*" else token.reading


def _japanese(token):
    """Give a Japanese word's term, which is the reading of its plain form, and its spellings."""
    surface, reading = folded(token.surface), folded(_reading(token))
    plain = folded(token.base_form) or surface
    shared = next(n for n in range(len(surface), -1, -1) if plain.startswith(surface[:n]))
    term = reading[: len(reading) - len(surface) + shared] + plain[shared:]
    written = {surface, reading}
    for word in (plain, term):
        if token.infl_type.startswith("五段"):
            written |= {word[:-1] + ending for ending in _ROWS[word[-1]]}
        elif token.infl_type.startswith("一段"):
            written |= {word[:-1], *(word[:-1] + ending for ending in _AFTER_A_STEM)}
        elif token.infl_type.startswith("形容詞"):
            written |= {word[:-1] + ending for ending in ("い", "く", "かっ", "さ")}
        else:
            written.add(word)
    return term, written


def _english(word):
    """Give an English word's term, which is its stem, and its inflections."""
    short = word.removesuffix("e")
    endings = {f"{word}s", f"{word}es", f"{short}ed", f"{short}ing"}
    return stemmer("english").stemWord(word), {
        word,
        *endings,
        *(word + word[-1] + e for e in ("ed", "ing")),
    }


def _words(text, analyser):
    """Yield each word's term, or `None` for a stop word, and the ways to write it."""
    small = _SMALL_WORDS.split()
    for word in re.findall("[a-z]+", folded(text)):
        yield (None, {word}) if word in small else _english(word)
    for token in () if text.isascii() else analyser.tokens(text):
        if re.search("[a-z]", folded(token.surface)) or not folded(token.surface):
            continue
        term, written = _japanese(token)
        is_small = token.part_of_speech.startswith(_SMALL_PARTS) or token.base_form in small
        yield (None, {folded(token.surface)}) if is_small else (term, written)


def forms_of(texts, alike, analyser):
    """Map each way of writing a word to its terms: its own first, then its synonyms' in `alike`."""
    own = defaultdict(list)
    small = set(_ENDINGS.split())
    for text in (*texts, *(word for line in alike for word in line.split())):
        for term, written in _words(text, analyser):
            for form in written:
                if term is None:
                    small.add(form)
                elif term not in own[form]:
                    own[form].append(term)
    shared = defaultdict(list)
    for line in alike:
        for word in line.split():
            parts = [*_words(word, analyser)]
            written = {folded(word), folded(analyser.in_kana(word))}
            if len(parts) == 1:
                written |= parts[0][1]
            for form in written:
                shared[form].append(f"={line.split()[0]}")
    forms = {form: [] for form in small}
    for form in own.keys() | shared.keys():
        # One kana is far more often a particle, or part of a word that we do not know.
        if not re.fullmatch("[ぁ-ゖ]", form) and (form not in small or shared[form]):
            forms[form] = [*dict.fromkeys([*own[form][:2], *shared[form]])]
    return dict(sorted(forms.items()))
