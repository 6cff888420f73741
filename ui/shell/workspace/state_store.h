#pragma once

#include "core/project/item.h"

#include <map>

namespace sparselens {

class Workspace;

/// A write-through cache of the key-value state in the workspace's project.
class StateStore {
public:
    explicit StateStore(Workspace& workspace) : workspace_(workspace) {}

    /// Null for an unknown key.
    [[nodiscard]] Json getState(const std::string& key) const;
    /// See Project::setState() and Project::setViewState().
    void setState(const std::string& key, const Json& value);
    void setViewState(const std::string& key, const Json& value);

    /// Replaces the cache with the `state` of a newly opened project, without writing it.
    void resetCache(std::map<std::string, Json> state) { state_ = std::move(state); }

private:
    Workspace& workspace_;
    std::map<std::string, Json> state_;
};

} // namespace sparselens
