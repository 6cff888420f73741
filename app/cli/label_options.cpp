#include "app/cli/label_options.h"

#include "core/inspect/dimensions.h"
#include "core/io/annotation_file.h"

namespace sparselens {

void LabelOptions::declare(Arguments& arguments) {
    arguments
        .add("--dimension-labels", files_,
             "Labels of the dimensions. With several models, once for each; \"default\" gives none")
        .setValueName("FILE");
}

Annotations LabelOptions::getAnnotations(const Embedding& vectors, std::size_t input, std::size_t inputs) const {
    if (!files_.empty() && files_.size() != inputs)
        throw UsageError("specify --dimension-labels once for each model, with \"default\" for one that has none");
    return files_.empty() || files_[input] == "default"
               ? Annotations()
               : readAnnotations(files_[input], listTopWordTexts(vectors, annotatedTopWords));
}

std::map<std::size_t, std::string> LabelOptions::getLabels(const Embedding& vectors, std::size_t input,
                                                           std::size_t inputs) const {
    std::map<std::size_t, std::string> labels;
    for (const auto& [dimension, annotation] : getAnnotations(vectors, input, inputs)) {
        if (!annotation.label.empty())
            labels[dimension] = annotation.label;
    }
    return labels;
}

std::vector<std::string> LabelOptions::getNames(const Embedding& vectors) const {
    std::vector<std::string> names = listTopWordTexts(vectors, 3);
    for (const auto& [dimension, label] : getLabels(vectors))
        names[dimension] = label;
    return names;
}

} // namespace sparselens
