#include "core/inspect/quiz.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/inspect/intrusion.h"

#include <algorithm>

namespace sparselens {

std::vector<QuizQuestion> createIntrusionQuiz(const Embedding& dense, const Embedding& sparse, std::size_t each,
                                              std::uint64_t seed, const TaskContext& task) {
    Random random(seed);
    std::array drawn{drawIntrusions(dense, 1, seed, task), drawIntrusions(sparse, 1, seed, task)};
    each = std::min({each, drawn[0].size(), drawn[1].size()});
    std::vector<QuizQuestion> questions;
    for (const bool isSparse : {false, true}) {
        random.shuffle(std::span(drawn[isSparse]));
        for (const Intrusion& intrusion : std::span(drawn[isSparse]).first(each)) {
            std::vector<std::size_t> rows(intrusion.top.begin(), intrusion.top.end());
            rows.push_back(intrusion.intruder);
            random.shuffle(std::span(rows));
            QuizQuestion& question = questions.emplace_back(
                QuizQuestion{isSparse,
                             intrusion.dimension,
                             {},
                             std::size_t(std::ranges::find(rows, intrusion.intruder) - rows.begin())});
            for (const std::size_t row : rows)
                question.words.push_back(sanitizeUtf8((isSparse ? sparse : dense).words()[row]));
        }
    }
    random.shuffle(std::span(questions));
    return questions;
}

} // namespace sparselens
