#include "core/study/run_study.h"

#include "core/io/members.h"
#include "core/study/study_labels.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace sparselens {
namespace {

constexpr const char* studyItemsKey = "study_items";

class StudyRunner {
public:
    StudyRunner(const Study& study, Project& project)
        : study_(study), project_(project), earlier_(project.getCatalogue()) {
        for (const Json& id : Json(project.getState()[studyItemsKey]))
            owned_.insert(id.get<ItemId>());
        std::erase_if(earlier_, [this](const auto& entry) { return !owned_.contains(entry.first); });
    }

    void run(const StudyStep& planned, const TaskContext& task) {
        std::vector<ItemId> inputs;
        for (const std::size_t input : planned.inputs)
            inputs.push_back(commandOutput.items[input].id);
        // Only the project knows a step's key, so the step is added, and removed again if an earlier item has that key.
        ItemId id = project_.add(planned.name, planned.step, inputs);
        owned_.insert(id);
        project_.setState(studyItemsKey, owned_);
        try {
            commandOutput.computed += std::size_t(project_.run(id, task));
        } catch (...) {
            drop(id);
            throw;
        }
        const std::optional<ItemId> duplicate = takeDuplicate(project_.getItem(id));
        if (duplicate)
            drop(std::exchange(id, *duplicate));
        describe(project_.getItem(id), planned);
        for (const std::string& warning :
             assignStudyLabels(project_, project_.getItem(id), !duplicate, planned, study_, earlier_, task))
            commandOutput.warnings.push_back({planned.name, warning});
        const Item& item = commandOutput.items.emplace_back(project_.getItem(id));
        for (const Warning& warning : item.metadata->warnings)
            commandOutput.warnings.push_back({planned.name, warning.getMessage()});
    }

    void dropLeftovers() {
        std::set<ItemId> needed;
        const Catalogue catalogue = project_.getCatalogue();
        for (const auto& [id, item] : catalogue | std::views::reverse) {
            if (earlier_.contains(item.id) && !needed.contains(item.id) && item.note.empty() &&
                item.annotations.empty())
                drop(item.id);
            else
                needed.insert(item.inputs.begin(), item.inputs.end());
        }
        project_.setState(studyItemsKey, owned_);
    }

    StudyRun commandOutput;

private:
    void drop(ItemId id) {
        project_.remove(id);
        owned_.erase(id);
    }

    std::optional<ItemId> takeDuplicate(const Item& item) {
        // Running a step repairs a damaged report of the same key.
        for (auto& [id, other] : earlier_) {
            if (other.damage.empty())
                continue;
            if (Item repaired = project_.getItem(id); repaired.damage.empty()) {
                commandOutput.warnings.push_back({other.name, other.damage + ", so it was computed again"});
                other = std::move(repaired);
            }
        }
        const auto duplicate = std::ranges::find_if(earlier_, [&](const auto& entry) {
            const Item& other = entry.second;
            return other.metadata && other.metadata->key == item.metadata->key && other.inputs == item.inputs;
        });
        if (duplicate == earlier_.end())
            return std::nullopt;
        const Item found = earlier_.extract(duplicate).mapped();
        for (std::size_t file = 0; file < item.files.size(); ++file) {
            if (found.files[file].path != item.files[file].path)
                project_.relocate(found.id, file, item.files[file].path);
        }
        return found.id;
    }

    /// Annotations made in the window are kept unless the study specifies them.
    void describe(const Item& item, const StudyStep& planned) {
        if (item.name != planned.name)
            project_.rename(item.id, planned.name);
        if (!planned.note.empty() && item.note != planned.note)
            project_.setNote(item.id, planned.note);
    }

    const Study& study_;
    Project& project_;
    Catalogue earlier_; ///< Items of earlier runs that this run has not yet reused.
    std::set<ItemId> owned_;
};

} // namespace

std::unique_ptr<Project> openStudyProject(const std::filesystem::path& directory) {
    const std::filesystem::path file = directory / studyProjectName;
    if (!std::filesystem::exists(file))
        Project().saveAs(file);
    return std::make_unique<Project>(file, std::filesystem::path());
}

StudyRun runStudy(const Study& study, Project& project, const TaskContext& task) {
    StudyRunner runner(study, project);
    for (std::size_t i = 0; i < study.steps.size(); ++i) {
        const StudyStep& step = study.steps[i];
        const auto report = [&](const Progress& progress) {
            if (task.onProgress)
                task.onProgress({fmt::format("Step {} of {}", i + 1, study.steps.size()),
                                 (double(i) + progress.fraction.value_or(0)) / double(study.steps.size()),
                                 {}});
        };
        try {
            task.throwIfCancelled();
            report({});
            runner.run(step, {task.stop, report});
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            throw Error(study.file.string(), fmt::format("line {}", step.line),
                        quote(step.name) + " failed: " + error.what());
        }
        if (const ProjectStorage storage = project.getStorage(); !storage.errorMessage.empty())
            throw Error(storage.errorMessage);
    }
    runner.dropLeftovers();
    return std::move(runner.commandOutput);
}

} // namespace sparselens
