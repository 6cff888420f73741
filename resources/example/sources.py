"""What the example's scripts share: WordNet (Debian's wordnet-base) and the names of emoji (unicode-cldr-core)."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).parent
WORDNET = Path("/usr/share/wordnet")
EMOJI_NAMES = Path("/usr/share/unicode/cldr/common/annotations/en.xml")

# A noun is concrete if its first sense lies below one of these (word, sense).
CONCRETE = [("animal", 1), ("food", 1), ("food", 2), ("tree", 1), ("flower", 1), ("tool", 1), ("utensil", 1),
            ("tableware", 1), ("vehicle", 1), ("musical_instrument", 1), ("clothing", 1), ("footwear", 2),
            ("furniture", 1), ("appliance", 2), ("external_body_part", 1), ("building", 1), ("sport", 1),
            ("chromatic_color", 1), ("geological_formation", 1)]


@dataclass
class Synset:
    words: list
    pointers: dict  # Other synsets by WordNet's symbol, such as "@" for hypernyms.


def records(name):
    return [line.split() for line in (WORDNET / name).read_text().splitlines() if not line.startswith(" ")]


class WordNet:
    """Has the synsets by (part of speech, offset), and each (word, part of speech)'s synsets, commonest first."""

    def __init__(self):
        self.synsets, self.senses = {}, {}
        for part, tag in [("noun", "n"), ("verb", "v"), ("adj", "a"), ("adv", "r")]:
            for fields in records(f"data.{part}"):
                start = 5 + 2 * int(fields[3], 16)
                pointers = defaultdict(list)
                for at in range(start, start + 4 * int(fields[start - 1]), 4):
                    pointers[fields[at]].append((fields[at + 2], fields[at + 1]))
                self.synsets[tag, fields[0]] = Synset([word.split("(")[0] for word in fields[4:start - 1:2]], pointers)
            for fields in records(f"index.{part}"):
                self.senses[fields[0], tag] = [(tag, offset) for offset in fields[-int(fields[2]):]]

    def nouns(self, pairs):
        return {self.senses[word, "n"][sense - 1] for word, sense in pairs}

    def lineage(self, key):
        """The synset and all above it, nearest first."""
        found = [key]
        for each in found:
            found += [above for above in self.synsets[each].pointers["@"] if above not in found]
        return found

    def first_senses(self, word, tags="nvar"):
        """Only those in which the word is no name."""
        return [self.senses[word, tag][0] for tag in tags
                if (word, tag) in self.senses and word in self.synsets[self.senses[word, tag][0]].words]


def emoji_names():
    """Each character by its English name."""
    return {name.text: name.get("cp") for name in ElementTree.parse(EMOJI_NAMES).iter("annotation")
            if name.get("type") == "tts"}


def example_words():
    with gzip.open(HERE / "glove-example.txt.gz", "rt", encoding="utf-8") as lines:
        return [line.split(" ", 1)[0] for line in lines]


def write_gzip(name, data):
    (HERE / name).write_bytes(gzip.compress(data, mtime=0))
