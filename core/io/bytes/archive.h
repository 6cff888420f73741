#pragma once

#include "core/io/bytes/input_stream.h"
#include "core/io/members.h"

namespace sparselens {

/// A zip or tar file. Directories and file managers' metadata files are not listed.
class Archive {
public:
    /// "zip" or "tar", by signature; empty for anything else.
    static std::string_view getKind(InputStream& input);

    explicit Archive(InputStream& input, const TaskContext& task = {});

    [[nodiscard]] const std::string& getName() const { return name_; }
    [[nodiscard]] const std::vector<Member>& getEntries() const { return entries_; }
    [[nodiscard]] bool has(const std::string& entry) const;
    /// Throws Error if there is no such entry.
    [[nodiscard]] InputStream open(const std::string& entry) const;

private:
    std::string name_;
    LocalFile file_;
    std::vector<Member> entries_;
};

} // namespace sparselens
