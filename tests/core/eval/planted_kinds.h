#pragma once

#include "core/base/random.h"
#include "tests/support/test.h"

#include <fmt/format.h>

namespace sparselens::test {

/// Synthetic files about the words w0, w1 and so on, in which word i is of kind i % 4.
struct PlantedKinds {
    static constexpr std::size_t words = 60;
    static constexpr std::size_t kinds = 4;

    /// Noise, and a peak in the column of the word's kind.
    static std::string makeVectorsText(std::uint64_t seed, std::size_t columns = 10, std::size_t count = words) {
        Random random(seed);
        std::string text;
        for (std::size_t word = 0; word < count; ++word) {
            text += fmt::format("w{}", word);
            for (std::size_t column = 0; column < columns; ++column)
                text += fmt::format(" {:.3f}", random.drawUniform() + (column == word % kinds ? 4 : 0));
            text += '\n';
        }
        return text;
    }

    static std::string makeNormsText() {
        std::string text = "concept,property,class\n";
        for (std::size_t word = 0; word < words; ++word)
            text += fmt::format("w{},kind {},{}\n", word, word % kinds, word % 2 == 0 ? "even" : "odd");
        return text;
    }

    /// The first pair is of one kind, and rated as if it were not.
    static std::string makePairsText() {
        std::string text = "w0 w4 0\n";
        for (std::size_t word = 1; word + kinds < words; ++word)
            text += fmt::format("w{} w{} 9\nw{} w{} 1\n", word, word + kinds, word, word + 1);
        return text + "w1 unknown 5\n";
    }

    TemporaryDirectory temporaryDirectory;
    std::filesystem::path text = temporaryDirectory.write("text.txt", makeVectorsText(1));
    std::filesystem::path image = temporaryDirectory.write("image.txt", makeVectorsText(2, 7, 40));
    std::filesystem::path norms = temporaryDirectory.write("kinds.csv", makeNormsText());
    std::filesystem::path pairs = temporaryDirectory.write("pairs.txt", makePairsText());
    /// Response patterns of two participants.
    std::array<std::filesystem::path, 2> patterns{temporaryDirectory.write("p1.txt", makeVectorsText(3, 40, 12)),
                                                  temporaryDirectory.write("p2.txt", makeVectorsText(4, 40, 12))};
};

} // namespace sparselens::test
