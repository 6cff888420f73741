#pragma once

#include "app/cli/command.h"
#include "core/data/annotations.h"

namespace sparselens {

/// The option --dimension-labels, given once for each input or not at all.
class LabelOptions {
public:
    void declare(Arguments& arguments);
    [[nodiscard]] Annotations getAnnotations(const Embedding& vectors, std::size_t input = 0,
                                             std::size_t inputs = 1) const;
    [[nodiscard]] std::map<std::size_t, std::string> getLabels(const Embedding& vectors, std::size_t input = 0,
                                                               std::size_t inputs = 1) const;
    /// Each dimension's label, or else its top words.
    [[nodiscard]] std::vector<std::string> getNames(const Embedding& vectors) const;

private:
    std::vector<std::filesystem::path> files_;
};

} // namespace sparselens
