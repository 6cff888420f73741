#!/usr/bin/env python3
"""Derives property norms and hypernyms for the example's nouns from WordNet, each noun in its first sense.

It writes wordnet-norms.tsv.gz and wordnet-hypernyms.tsv.gz beside itself. These are a dictionary's relations, not
properties that people listed.
"""

from collections import Counter, defaultdict

from sources import CONCRETE, WordNet, example_words, records, write_gzip

LEAST_CONCEPTS = 8
# WordNet's pointers that a concept inherits, with the property's wording and class.
RELATIONS = [("%p", "has", "parts"), ("%s", "is made of", "substance"), ("#p", "is part of", "whole"),
             ("#m", "is a member of", "group")]


def mostly_nouns(wordnet, words):
    """Each word's first sense as a noun, unless WordNet's corpus uses it more often as something else."""
    uses = defaultdict(Counter)
    for key, _, count in records("cntlist.rev"):
        word, sense = key.split("%")
        uses[word][sense[0] == "1"] += int(count)
    return {word: key for word in words for key in wordnet.first_senses(word, "n")
            if uses[word][True] >= uses[word][False]}


def norms(wordnet, nouns):
    roots = wordnet.nouns(CONCRETE)
    concepts = {word: key for word, key in nouns.items() if roots.intersection(wordnet.lineage(key))}
    true_of = defaultdict(set)
    for word, key in concepts.items():
        for above in wordnet.lineage(key):
            true_of["taxonomic", "is a kind of", above].add(word)
            for symbol, wording, group in RELATIONS:
                for other in wordnet.synsets[above].pointers[symbol]:
                    true_of[group, wording, other].add(word)

    # Of properties with the same concepts or the same name, one stays: the one with the commonest word.
    rank = {word: at for at, word in enumerate(nouns)}
    rows, seen = [], set()
    for (group, wording, key), words in sorted(
            true_of.items(), key=lambda entry: (rank.get(wordnet.synsets[entry[0][2]].words[0], len(rank)),
                                                -len(entry[1]), entry[0])):
        name = f"{wording} {wordnet.synsets[key].words[0].replace('_', ' ')}"
        marks = {name, (group, frozenset(words))}
        if LEAST_CONCEPTS <= len(words) <= len(concepts) / 2 and not marks & seen:
            seen |= marks
            rows += [(word, name, group) for word in words]
    return sorted(rows)


def hypernyms(wordnet, nouns, words):
    """All that are words of the example, nearest first. Those of very many words, like "entity", would top every list."""
    pairs = [(word, name) for word, key in nouns.items()
             for name in dict.fromkeys(wordnet.synsets[above].words[0] for above in wordnet.lineage(key)[1:])
             if name in words and name != word]
    uses = Counter(name for _, name in pairs)
    return [(word, name) for word, name in pairs if uses[name] < len(nouns) / 6]


def write_table(name, headings, rows):
    write_gzip(name, "".join("\t".join(row) + "\n" for row in [headings, *rows]).encode())
    print(name, len(rows), "rows;", *(f"{len(set(column))} {heading}" for heading, column in zip(headings, zip(*rows))))


def main():
    wordnet, words = WordNet(), example_words()
    nouns = mostly_nouns(wordnet, words)
    write_table("wordnet-norms.tsv.gz", ("concept", "property", "class"), norms(wordnet, nouns))
    write_table("wordnet-hypernyms.tsv.gz", ("word", "hypernym"), hypernyms(wordnet, nouns, set(words)))


if __name__ == "__main__":
    main()
