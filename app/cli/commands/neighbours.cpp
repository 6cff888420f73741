#include "core/inspect/neighbours.h"

#include "app/cli/vectors_options.h"
#include "core/base/text.h"
#include "core/inspect/dimensions.h"
#include "core/io/members.h"

namespace sparselens {
namespace {

class NeighboursCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("VECTORS", path_, "A file of vectors, or a MODEL").setRequired();
        arguments.add("WORD", words_, "The words whose neighbours to list").setRequired();
        arguments.add("-n,--count", count_, "Neighbours a word. Default: 10").setRange(1);
        vectors_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        const EmbeddingPtr vectors = vectors_.loadNormalized({&path_, 1}, session).front().result->vectors;
        const Lexicon& lexicon = vectors->words();
        std::vector<std::size_t> rows;
        for (const std::string& word : words_) {
            const std::optional<std::size_t> row = lexicon.find(word);
            if (!row)
                throw Error(path_.string(),
                            quote(word) + " is not among its words, which are like " + lexicon.formatSample());
            rows.push_back(*row);
        }

        const std::vector<Ranking> nearest = findNearestNeighbours(*vectors, rows, count_, session.getTask());
        CommandOutput commandOutput;
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const std::string word = sanitizeUtf8(lexicon[rows[k]]);
            Json entry{{"word", word}, {"neighbours", Json::array()}, {"cosines", Json::array()}};
            for (const auto [row, cosine] : nearest[k]) {
                entry["neighbours"].push_back(sanitizeUtf8(lexicon[row]));
                entry["cosines"].push_back(cosine);
            }
            commandOutput.json["words"].push_back(std::move(entry));
            commandOutput.text += word + ": " + listWords(lexicon, nearest[k], count_) + '\n';
        }
        return commandOutput;
    }

    std::filesystem::path path_;
    std::vector<std::string> words_;
    std::size_t count_ = 10;
    VectorsOptions vectors_;
};

} // namespace

extern const CommandEntry neighboursEntry{"neighbours", "List the nearest words by cosine",
                                          makeCommand<NeighboursCommand>};

} // namespace sparselens
