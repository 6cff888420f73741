#pragma once

#include "ui/widgets/prompts.h"

#include <QLineEdit>

namespace sparselens {

/// A line edit for a path, with a button that browses for one.
class PathEdit : public QLineEdit {
public:
    explicit PathEdit(const std::filesystem::path& start = {}, PathKind kind = PathKind::ExistingFile);

    /// Absolute, or empty.
    [[nodiscard]] std::filesystem::path getPath() const;
};

} // namespace sparselens
