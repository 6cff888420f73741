#include "ui/shell/workspace/space.h"

#include "core/inspect/coherence.h"
#include "core/inspect/dimensions.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

constexpr std::size_t rankedWords = coherenceCandidates;
constexpr std::size_t listedWords = 20;

} // namespace

Space::Space(ItemId id, ResultPtr loaded)
    : item(id), result(std::move(loaded)), top(topWords(getVectors(), rankedWords)),
      active(countActiveWords(getVectors())), search(getVectors().words()) {
    for (const Ranking& ranking : top)
        topText.push_back(toQString(listWords(getVectors().words(), ranking, listedWords)));
}

std::string getDimensionName(const Item& item, const Space& space, std::size_t dimension, std::size_t words) {
    const auto label = item.labels.find(dimension);
    return label != item.labels.end() ? label->second
                                      : listWords(space.getVectors().words(), space.top[dimension], words);
}

std::vector<std::string> getDimensionNames(const Item& item, const Space& space, std::size_t words) {
    std::vector<std::string> names;
    for (std::size_t dimension = 0; dimension < space.top.size(); ++dimension)
        names.push_back(getDimensionName(item, space, dimension, words));
    return names;
}

SpaceLoader::SpaceLoader(Workspace& workspace) : workspace_(workspace), query_(workspace.getJobs()) {
    connect(&workspace, &Workspace::filesChanged, this, [this] {
        if (!error_.isEmpty())
            start();
    });
}

void SpaceLoader::load(ItemId id) {
    if (std::exchange(id_, id) != id)
        start();
}

void SpaceLoader::start() {
    query_.cancel();
    space_.reset();
    error_.clear();
    if (id_ != 0) {
        query_.run(
            [project = workspace_.getProject(), id = id_](const TaskContext& task) {
                return std::make_shared<const Space>(id, project->getResult(id, task));
            },
            [this](SpacePtr space) {
                space_ = std::move(space);
                emit changed();
            },
            [this](const QString& message) {
                error_ = message;
                emit changed();
            });
    }
    emit changed();
}

} // namespace sparselens
