#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QListWidget>

namespace sparselens {

/// A row of the pictures of some words. Activating one selects its word. It is hidden in a project without pictures.
class PictureStrip : public QListWidget {
public:
    explicit PictureStrip(Workspace& workspace);

    /// `rows` are those that the words label, or null.
    void showWords(std::vector<std::string> words, RowInfoPtr rows = {});

private:
    void paintEvent(QPaintEvent* event) override;
    void load();

    Workspace& workspace_;
    std::vector<std::string> words_;
    RowInfoPtr rows_;
    LatestTaskRunner query_;
};

} // namespace sparselens
