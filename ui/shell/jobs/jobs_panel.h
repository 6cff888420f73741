#pragma once

#include "ui/shell/workspace/comparison.h"

#include <QSplitter>

class QLabel;
class QListWidget;
class QTreeWidget;
class QTreeWidgetItem;

namespace sparselens {

class FigureView;

/// The queue, the dimensions of a running fit as they develop, and the learning curves of the fit that is running or
/// else of the model that is shown.
class JobsPanel : public QSplitter {
    Q_OBJECT
public:
    JobsPanel(JobRunner& runner, Comparison& comparison);

private:
    void showJobs();
    QTreeWidgetItem* addRow(JobId id);
    void describe(QTreeWidgetItem& row, const Job& job);
    void showPreview();
    void showCurves();

    JobRunner& runner_;
    Comparison& comparison_;
    QTreeWidget* list_;
    QLabel* hint_;
    QListWidget* preview_;
    FigureView* objective_;
    FigureView* sparsity_;
    std::map<JobId, QTreeWidgetItem*> rows_;
    std::vector<TracePoint> visibleTrace_;
};

} // namespace sparselens
