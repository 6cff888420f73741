#pragma once

#include "core/inspect/ranking.h"
#include "core/inspect/word_search.h"
#include "ui/shell/workspace/workspace.h"

namespace sparselens {

/// An item's vectors, with cached values that the views use repeatedly. It is immutable, so any thread may read it.
struct Space {
    Space(ItemId id, ResultPtr loaded);

    [[nodiscard]] const Embedding& getVectors() const { return *result->vectors; }

    ItemId item;
    ResultPtr result;
    std::vector<Ranking> top;        ///< Indexed by dimension.
    std::vector<QString> topText;    ///< Likewise, as "dog, cat, …".
    std::vector<std::size_t> active; ///< Likewise: the non-zero word count.
    WordSearch search;
};

using SpacePtr = std::shared_ptr<const Space>;

/// A dimension's display name: the user's label, or else its top words.
std::string getDimensionName(const Item& item, const Space& space, std::size_t dimension, std::size_t words = 4);

/// That name for each dimension.
std::vector<std::string> getDimensionNames(const Item& item, const Space& space, std::size_t words = 3);

/// Holds the Space of one item at a time, and reads it in the background.
class SpaceLoader : public QObject {
    Q_OBJECT
public:
    explicit SpaceLoader(Workspace& workspace);

    /// 0 empties it.
    void load(ItemId id);

    /// Null if it is empty.
    [[nodiscard]] const Item* getItem() const { return workspace_.getItem(id_); }
    /// Null while it is empty or loading, or after an error.
    [[nodiscard]] const SpacePtr& getSpace() const { return space_; }
    [[nodiscard]] const QString& getError() const { return error_; }

signals:
    void changed();

private:
    void start();

    Workspace& workspace_;
    LatestTaskRunner query_;
    ItemId id_ = 0;
    SpacePtr space_;
    QString error_;
};

} // namespace sparselens
