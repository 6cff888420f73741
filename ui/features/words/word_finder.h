#pragma once

#include "ui/shell/workspace/space.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace sparselens {

class WordRows;

/// A search box, and the words of a space that match it. The current one is the selected word.
class WordFinder : public QWidget {
    Q_OBJECT
public:
    explicit WordFinder(Workspace& workspace);

    void setSpace(const SpacePtr& space);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search(bool selectFirst);
    void showSelectedWord();

    Workspace& workspace_;
    LatestTaskRunner query_;
    SpacePtr space_;
    QLineEdit* text_;
    QTableView* list_;
    WordRows* rows_;
    QLabel* count_;
};

} // namespace sparselens
