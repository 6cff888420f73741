#pragma once

#include "core/figure/result_table.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace sparselens {

/// A ResultTable with its title and note. A click on a heading sorts it, and a button and a menu copy or save it as
/// CSV, LaTeX or Markdown, in the order shown.
class ResultTableView : public QWidget {
    Q_OBJECT
public:
    explicit ResultTableView(const QString& accessibleName);

    void setTable(ResultTable table);
    [[nodiscard]] const ResultTable& getTable() const;
    /// Sizes the view to its rows, up to `maximum` rows, instead of filling the available height.
    void fitRows(int maximum);
    /// Stretches the text columns to the width that the numeric columns leave, instead of scrolling.
    void distributeWidth() { sharesWidth_ = true; }
    /// Wraps long texts, unless there are too many rows to measure.
    void wrapText();
    /// Rows are indexed as in table(), regardless of the sort order.
    void selectTableRow(std::size_t row);

signals:
    void rowSelected(std::size_t row);
    /// By a double click or Enter.
    void rowActivated(std::size_t row);

private:
    class Model;

    void addExportActions();

    Model* model_;
    QLabel* title_;
    QLabel* note_;
    QTableView* view_;
    int maxRows_ = 0;
    bool sharesWidth_ = false;
    bool wrapsText_ = false;
};

} // namespace sparselens
