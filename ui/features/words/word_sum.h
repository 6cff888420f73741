#pragma once

#include "ui/shell/window/workbench.h"

class QLabel;

namespace sparselens {

class FigureView;

/// The selected word as the sum of its sparse dimensions, in a line and as bars.
class WordSum : public QWidget {
    Q_OBJECT
public:
    explicit WordSum(Workbench& workbench);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showWord();
    void showPicture();
    void follow(const Link& link);

    Workbench& workbench_;
    QLabel* word_;
    QLabel* picture_;
    QLabel* sum_;
    FigureView* bars_;
    EmptyState* state_ = nullptr;
    LatestTaskRunner pictureQuery_;
};

} // namespace sparselens
