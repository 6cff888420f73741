#pragma once

#include "core/project/item.h"
#include "core/steps/common/evaluation_step.h"

namespace sparselens {

enum class DataKind { Similarity, Norms, Brain };

/// Files to evaluate on, with their read settings.
struct TestData {
    DataKind kind = DataKind::Similarity;
    std::string name;
    EvaluationData reading;
    std::string credit = {};
};

/// For example "fMRI/b1 and 8 more".
std::string makeFilesName(std::span<const std::filesystem::path> files);
/// What an evaluation was run on. Unset for any other step.
std::optional<TestData> getTestData(const Step& step);
/// The cached data sets, the example's norms, and what the project has been evaluated on. It performs disk I/O.
std::vector<TestData> listAvailableData(const Catalogue& items);

/// The kind of step that scores a model on such data.
const StepDescriptor& getEvaluationDescriptor(DataKind kind);

/// Throws the Error that an evaluation would throw when reading the data.
void checkReadable(const TestData& data, const TaskContext& task);

} // namespace sparselens
