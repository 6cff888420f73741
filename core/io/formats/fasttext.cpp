#include "core/io/formats/vector_format.h"
#include "core/io/limits.h"
#include "core/io/vectors/readers.h"

#include <algorithm>
#include <cstring>

namespace sparselens {
namespace {

constexpr std::int32_t fastTextMagic = 793712314;
constexpr std::int32_t supervisedModel = 3;
constexpr std::int32_t maxNgramLength = 64;

/// As stored.
struct FastTextArguments {
    std::int32_t dimensions, window, epochs, minCount, negatives, wordNgrams, loss, model, buckets, minN, maxN, rate;
    double sampling;

    [[nodiscard]] bool arePlausible() const {
        return dimensions > 0 && std::size_t(dimensions) <= maxColumns && loss >= 1 && loss <= 4 && model >= 1 &&
               model <= supervisedModel && buckets >= 0 && minN >= 0 && maxN >= 0 && maxN <= maxNgramLength;
    }
};

template <class T>
T takeValue(InputStream& input) {
    T value{};
    if (!input.fill({reinterpret_cast<char*>(&value), sizeof value}))
        throw Error(input.getName(), "the fastText model is cut short");
    return value;
}

/// Calls `use` with the bucket of each character n-gram of "<word>".
template <class Use>
void forEachNgram(std::string_view word, const FastTextArguments& arguments, Use use) {
    if (arguments.buckets == 0)
        return;
    const std::string text = '<' + std::string(word) + '>';
    const auto continues = [&](std::size_t at) { return at < text.size() && (text[at] & 0xc0) == 0x80; };
    for (std::size_t start = 0; start < text.size(); ++start) {
        std::uint32_t hash = 2166136261;
        std::size_t end = start;
        for (std::int32_t n = 1; !continues(start) && end < text.size() && n <= arguments.maxN; ++n) {
            do // FNV-1a, but over signed bytes.
                hash = (hash ^ std::uint32_t(std::int8_t(text[end]))) * 16777619;
            while (continues(++end));
            if (n >= arguments.minN && (n > 1 || (start > 0 && end < text.size())))
                use(hash % std::uint32_t(arguments.buckets));
        }
    }
}

Lexicon readFastTextWords(InputStream& input, bool isVersioned, const ReadJob& job) {
    const auto [entries, count, labels] = takeValue<std::array<std::uint32_t, 3>>(input);
    job.checkShape(entries, 1);
    takeValue<std::int64_t>(input); // The number of tokens.
    const std::int64_t pruned = isVersioned ? takeValue<std::int64_t>(input) : -1;
    Lexicon words;
    for (std::size_t i = 0; i < entries; ++i) {
        const auto word = input.takeUntil('\0', maxWordBytes);
        if (!word || !input.skip(9)) // Its count and its type.
            throw Error(job.name, formatLocation("word", i + 1), "the fastText model is cut short");
        if (i < count)
            words.append(*word);
    }
    if (pruned >= 0 || (isVersioned && takeValue<char>(input) != 0))
        throw Error(job.name, "it is a quantised fastText model (.ftz); use the .bin or .vec that it was made from");
    return words;
}

/// A word's vector is the mean of its own row and its n-grams' rows. Adding each stored row to the words that use it,
/// while streaming, keeps the table of n-grams, which takes gigabytes, out of memory.
Matrix averageRows(InputStream& input, bool isVersioned, const FastTextArguments& arguments, const Lexicon& words,
                   std::span<const std::size_t> kept, const ReadJob& job) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> uses;
    std::vector<float> counts(kept.size());
    for (std::uint32_t i = 0; i < kept.size(); ++i) {
        job.task.throwIfCancelled();
        const std::size_t before = uses.size();
        uses.emplace_back(kept[i], i);
        // The first releases gave n-grams to the end of a sentence too.
        if (!isVersioned || words[kept[i]] != "</s>")
            forEachNgram(words[kept[i]], arguments,
                         [&](std::uint32_t bucket) { uses.emplace_back(words.size() + bucket, i); });
        counts[i] = float(uses.size() - before);
    }
    std::ranges::sort(uses);

    std::vector<float> stored(arguments.dimensions);
    const std::span bytes(reinterpret_cast<char*>(stored.data()), stored.size() * sizeof(float));
    Matrix sums(0, stored.size());
    std::size_t next = 0;
    for (const auto& [row, user] : uses) {
        if (row >= next) {
            if (!input.skip((row - next) * bytes.size()) || !input.fill(bytes))
                throw Error(job.name, "the fastText model is cut short");
            if (next / 4096 != (row + 1) / 4096)
                job.task.report("Reading", input.getFraction());
            next = row + 1;
        }
        // The words' own rows come first and in order, so memory is allocated only for rows that exist.
        if (row < words.size()) {
            if (user == sums.getRowCount())
                sums.resizeRows(std::min<std::size_t>(2 * std::size_t(user) + 1, kept.size()));
            std::ranges::copy(stored, sums.getRow(user).begin());
        } else {
            std::ranges::transform(sums.getRow(user), stored, sums.getRow(user).begin(), std::plus());
        }
    }
    for (std::size_t i = 0; i < sums.getRowCount(); ++i) {
        for (float& value : sums.getRow(i))
            value /= counts[i];
        if (const auto column = findFirstNonFinite(sums.getRow(i)))
            throw Error(job.name, formatLocation("word", kept[i] + 1, words[kept[i]]),
                        formatNonFiniteError(*column, sums(i, *column)));
    }
    return sums;
}

bool isFastText(InputStream& input) {
    FastTextArguments start{};
    const std::string_view head = input.peek(sizeof start);
    if (head.size() < sizeof start)
        return false;
    std::memcpy(&start, head.data(), sizeof start);
    // The first releases wrote no signature.
    return start.dimensions == fastTextMagic || start.arePlausible();
}

LabelledRows readFastText(InputStream& input, ReadJob& job) {
    job.format = "fasttext-binary";
    job.ignoreLabels();
    const bool isVersioned = std::memcmp(input.peek(4).data(), &fastTextMagic, 4) == 0;
    const std::int32_t version = isVersioned ? takeValue<std::array<std::int32_t, 2>>(input)[1] : 0;
    auto arguments = takeValue<FastTextArguments>(input);
    if (version > 12 || !arguments.arePlausible())
        throw Error(job.name, "the fastText model is damaged, or newer than version 12");
    if (version == 11 && arguments.model == supervisedModel)
        arguments.maxN = 0; // As fastText itself reads such models.

    const Lexicon words = readFastTextWords(input, isVersioned, job);
    const auto [rows, width] = takeValue<std::array<std::uint64_t, 2>>(input);
    if (width != std::uint64_t(arguments.dimensions) || rows != words.size() + arguments.buckets)
        throw Error(job.name, "the fastText model is damaged: its matrix does not fit its words");
    RowInfo info{words};
    const std::vector<std::size_t> kept = job.selectRows(info);
    LabelledRows result{info.selectRows(kept), averageRows(input, isVersioned, arguments, words, kept, job)};

    return result;
}

std::optional<LabelledRows> tryReadFastText(OpenedInput& input, ReadJob& job) {
    if (job.options.encoding != Encoding::Detect || input.package || !isFastText(input.stream))
        return std::nullopt;
    return readVerified(input.stream, job, [&] { return readFastText(input.stream, job); });
}

} // namespace

extern const VectorFormat fastTextFormat{.name = "fasttext-binary", .read = tryReadFastText};

} // namespace sparselens
