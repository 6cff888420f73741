#include "core/figure/rdm_figures.h"
#include "core/io/tables/fields.h"
#include "core/io/vectors/word_list.h"

namespace sparselens {

bool RdmSource::has(std::string_view word) const {
    return vectors ? vectors->words().find(word).has_value()
                   : std::ranges::all_of(participants,
                                         [word](const auto& rdm) { return rdm->items->find(word).has_value(); });
}

std::vector<CategorisedWord> readCategorisedWords(const std::filesystem::path& path, const TaskContext& task) {
    const Lexicon words = readWordList(path, {}, task).rows.labels;
    if (words.size() > maxVisibleRdmWords)
        throw Error(path.string(), "it has more than the 5,000 words that can be shown");
    Lexicon categories;
    try {
        categories = readWordList(path, {"category"}, task).rows.labels;
    } catch (const Error&) {
        categories = {};
    }
    const bool hasCategories = categories.size() == words.size() && categories != words;
    std::vector<CategorisedWord> listed;
    for (std::size_t i = 0; i < words.size(); ++i)
        listed.push_back({std::string(words[i]), std::string(hasCategories ? categories[i] : "")});
    return listed;
}

std::vector<CategorisedWord> findFirstSharedWords(std::span<const RdmSource> sources, std::size_t count) {
    const auto participant = std::ranges::find(sources, nullptr, &RdmSource::vectors);
    const Lexicon& lexicon =
        participant != sources.end() ? *participant->participants.front()->items : sources.front().vectors->words();
    std::vector<CategorisedWord> words;
    for (std::size_t row = 0; row < lexicon.size() && words.size() < count; ++row) {
        if (lexicon.size() <= count ||
            std::ranges::all_of(sources, [&](const RdmSource& source) { return source.has(lexicon[row]); }))
            words.push_back({std::string(lexicon[row])});
    }
    return words;
}

std::vector<CategorisedWord> parseWordList(std::string_view text) {
    std::vector<CategorisedWord> words;
    std::string category;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const char mark = at < text.size() ? text[at] : '\n';
        // A colon within a word, as in "10:30", does not end a category name.
        const bool endsCategory = mark == ':' && (at + 1 == text.size() || text.find_first_of(" \t\r\n", at) == at + 1);
        if (!endsCategory && mark != ',' && mark != '\t' && mark != '\n')
            continue;
        std::string piece(trimSpaces(text.substr(start, at - start)));
        start = at + 1;
        if (endsCategory)
            category = std::move(piece);
        else if (!piece.empty())
            words.push_back({std::move(piece), category});
    }
    return words;
}

} // namespace sparselens
