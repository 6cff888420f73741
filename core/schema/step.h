#pragma once

#include "core/base/communicator.h"
#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/model.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sparselens {

using Json = nlohmann::json;

/// One computation. The window and the command line build the same steps.
struct Step {
    std::string kind; ///< The name of a StepDescriptor.
    Json settings;    ///< Everything but the inputs that determines the result, including the seed.
};

/// Bulk data of a result. A Lexicon is any list of strings.
using Array = std::variant<Matrix, SparseMatrix, Lexicon, std::vector<double>, std::vector<std::uint32_t>,
                           std::vector<std::uint64_t>>;

/// The output of a step. All kinds use this structure, so a project stores results independently of their kinds.
struct Result {
    EmbeddingPtr vectors; ///< Loaded or derived vectors, or a model's codes; null for an evaluation.
    ModelPtr model;       ///< Null unless the result is a model.
    Json report;          ///< Statistics and scores, as `--json` prints them. Its strings are valid UTF-8.
    std::vector<Warning> warnings;
    /// Data too large for the report. A project reads every item's report when it opens.
    std::map<std::string, Array> arrays = {};
};

using ResultPtr = std::shared_ptr<const Result>;

template <class T>
const T& getStoredArray(const Result& result, std::string_view name) {
    return std::get<T>(result.arrays.at(std::string(name)));
}

/// An earlier result that a step reads.
struct Input {
    std::string name; ///< Its display name.
    ResultPtr result;
};

/// Throws Error if the input has none.
const EmbeddingPtr& getVectors(const Input& input);

/// How a fit is executed. None of it is a setting, since none of it changes the result.
struct FitExecution {
    /// If set, a long fit saves its state there, and resumes from it. Remove it once the result is stored.
    std::filesystem::path checkpointFile = {};
    double checkpointSeconds = 30;
    const Communicator* communicator = &serialCommunicator; ///< The processes that run this step.
    std::optional<double> previewSeconds =
        {}; ///< If set, the minimum interval between reports with a Progress::preview.
};

} // namespace sparselens
