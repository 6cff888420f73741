#!/usr/bin/env python3
"""Cuts the bundled example out of GloVe: everyday words that are fit for a classroom.

Usage: cut_glove.py GLOVE.txt[.gz]

GLOVE is the 100-dimensional GloVe 6B file, commonest word first. The script needs Debian's wordnet-base and
unicode-cldr-core, and writes glove-example.txt.gz beside itself. Rows are copied unchanged and keep their order.
"""

import gzip
import re
import sys

from sources import CONCRETE, WordNet, emoji_names, records, write_gzip

CANDIDATES = 50_000  # GloVe's rarer vectors are noisy.
COMMON_WORDS = 4_800
CONCRETE_RANK = 40_000

# A word is left out if its first sense lies below one of these, or is marked with one of these usages.
UNFIT_TOPICS = [("sexual_activity", 1), ("reproductive_organ", 1), ("sex_crime", 1), ("drug_of_abuse", 1)]
UNFIT_USAGES = [("obscenity", 2), ("ethnic_slur", 1), ("disparagement", 1)]
# WordNet's marks miss these.
UNFIT_WORDS = set("""ass bastard bitch bosom breast brothel buttocks butt cock coon crap crotch damn dick dyke erotic
    fag gypsy harem hooker intercourse lust midget naked negro nigger nipple nude orgy piss porn pornography prostitute
    prostitution pussy rape retarded semen sex sexual sexually sexy sperm suicide tart thong tit whore""".split())


def choose(ranked):
    wordnet = WordNet()
    synsets, nouns, lineage, first_senses = wordnet.synsets, wordnet.nouns, wordnet.lineage, wordnet.first_senses
    # The words that WordNet's corpus uses, with their part of speech.
    tagged = {(word, " nvara"[int(sense[0])]) for word, sense in (row[0].split("%") for row in records("cntlist.rev"))}

    topics, usages, concrete_roots = nouns(UNFIT_TOPICS), nouns(UNFIT_USAGES), nouns(CONCRETE)

    def is_fit(word):
        keys = first_senses(word)
        return keys and word not in UNFIT_WORDS and not any(
            topics.intersection(lineage(key)) or usages.intersection(synsets[key].pointers[";u"]) for key in keys)

    rank = {word: at for at, word in enumerate(ranked) if re.fullmatch("[a-z]{3,}|ox", word) and is_fit(word)}
    common = [word for word in rank
              if any((word, tag) in tagged for tag, _ in first_senses(word))][:COMMON_WORDS]
    concrete = [word for word in rank if rank[word] < CONCRETE_RANK
                and any(concrete_roots.intersection(lineage(key)) for key in first_senses(word, "n"))]
    pictured = [name for name in emoji_names() if name in rank and first_senses(name, "n")]
    hypernyms = [synsets[above].words[0] for word in concrete + pictured
                 for above in lineage(first_senses(word, "n")[0])]
    return set(common + concrete + pictured + hypernyms) & rank.keys()


def main(source):
    with (gzip.open if source.endswith(".gz") else open)(source, "rt", encoding="utf-8") as lines:
        rows = {line.split(" ", 1)[0]: line for line, _ in zip(lines, range(CANDIDATES))}
    words = choose(list(rows))
    text = "".join(line for word, line in rows.items() if word in words)
    write_gzip("glove-example.txt.gz", text.encode())
    print(len(words), "words")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
