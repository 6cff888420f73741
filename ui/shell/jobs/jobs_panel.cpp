#include "ui/shell/jobs/jobs_panel.h"

#include "core/figure/model_figures.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace sparselens {
namespace {

enum JobColumn { TitleColumn, StatusColumn, TimeColumn, CancelColumn };

QString getStatusText(const Job& job) {
    switch (job.state) {
    case JobState::Waiting:
        return QObject::tr("Waiting");
    case JobState::Running:
        return job.message.isEmpty() ? QObject::tr("Starting") : job.message;
    case JobState::Finished:
        return QObject::tr("Done");
    case JobState::Failed:
        return QObject::tr("Failed: %1").arg(job.message);
    case JobState::Cancelled:
        break;
    }
    return QObject::tr("Cancelled");
}

} // namespace

JobsPanel::JobsPanel(JobRunner& runner, Comparison& comparison)
    : runner_(runner), comparison_(comparison), list_(new QTreeWidget),
      hint_(makePlainLabel(tr("Runs queue here, while you keep browsing."), TextRole::Muted)),
      preview_(new QListWidget), objective_(new FigureView(tr("Objective"))),
      sparsity_(new FigureView(tr("Sparsity"))) {
    list_->setAccessibleName(tr("Jobs"));
    list_->setHeaderLabels({tr("Job"), tr("Status"), tr("Time"), {}});
    list_->setRootIsDecorated(false);
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    list_->setTextElideMode(Qt::ElideMiddle);
    padRows(*list_, 10);
    QHeaderView& header = *list_->header();
    header.setStretchLastSection(false);
    header.setSectionResizeMode(TitleColumn, QHeaderView::Stretch);
    header.setSectionResizeMode(StatusColumn, QHeaderView::Stretch);
    const int line = fontMetrics().height();
    header.resizeSection(TimeColumn, 7 * line);
    header.resizeSection(CancelColumn, 5 * line);

    hint_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(list_->viewport()))->addWidget(hint_);

    preview_->setAccessibleName(tr("Dimensions so far"));
    preview_->setSelectionMode(QAbstractItemView::NoSelection);
    preview_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    preview_->setUniformItemSizes(true);

    addWidget(list_);
    addWidget(preview_);
    addWidget(objective_);
    addWidget(sparsity_);
    setChildrenCollapsible(false);
    setSizes({2200, 2000, 1000, 1000});
    preview_->hide();
    objective_->setFigure(makeObjectiveFigure({}));
    sparsity_->setFigure(makeSparsityFigure({}));

    connect(&runner, &JobRunner::jobsChanged, this, &JobsPanel::showJobs);
    connect(&comparison, &Comparison::changed, this, &JobsPanel::showCurves);
}

QTreeWidgetItem* JobsPanel::addRow(JobId id) {
    auto* row = new QTreeWidgetItem;
    list_->insertTopLevelItem(0, row);
    auto* cancel = new QPushButton(tr("Cancel"));
    connect(cancel, &QPushButton::clicked, this, [this, id] { runner_.cancel(id); });
    list_->setItemWidget(row, CancelColumn, cancel);
    return row;
}

void JobsPanel::describe(QTreeWidgetItem& row, const Job& job) {
    const bool isRunning = job.state == JobState::Running;
    row.setText(TitleColumn, job.title);
    row.setText(StatusColumn, isRunning ? QString() : getStatusText(job));
    row.setToolTip(StatusColumn, escapeToolTip(getStatusText(job)));
    if (isRunning && job.secondsLeft)
        row.setText(TimeColumn, tr("%1 left").arg(formatDuration(*job.secondsLeft)));
    else
        row.setText(TimeColumn, job.seconds > 0 ? formatDuration(job.seconds) : QString());

    if (job.isOver()) {
        list_->removeItemWidget(&row, StatusColumn);
        list_->removeItemWidget(&row, CancelColumn);
    } else if (isRunning) {
        auto* bar = static_cast<QProgressBar*>(list_->itemWidget(&row, StatusColumn));
        if (!bar)
            list_->setItemWidget(&row, StatusColumn, bar = new QProgressBar);
        bar->setRange(0, 1000);
        bar->setValue(int(1000 * job.fraction.value_or(0)));
        bar->setFormat(getStatusText(job));
    }
}

void JobsPanel::showJobs() {
    hint_->setVisible(runner_.getJobs().empty());
    for (auto row = rows_.begin(); row != rows_.end();) {
        const bool isKept = runner_.getJobs().contains(row->first);
        if (!isKept)
            delete row->second;
        row = isKept ? std::next(row) : rows_.erase(row);
    }
    for (const auto& [id, job] : runner_.getJobs()) {
        if (!rows_.contains(id))
            rows_[id] = addRow(id);
        describe(*rows_[id], job);
    }
    showPreview();
    showCurves();
}

void JobsPanel::showPreview() {
    QStringList lines;
    for (const auto& [id, job] : runner_.getJobs()) {
        if (job.state == JobState::Running && !job.preview.isEmpty())
            lines = job.preview;
    }
    // Rows are updated in place, which keeps the scroll position.
    if (preview_->count() != lines.size()) {
        preview_->clear();
        preview_->addItems(lines);
    }
    for (int row = 0; row < preview_->count(); ++row)
        preview_->item(row)->setText(lines[row]);
    preview_->setVisible(!lines.isEmpty());
}

void JobsPanel::showCurves() {
    std::span<const TracePoint> trace;
    if (const SpacePtr& space = comparison_.getSparseLoader().getSpace(); space && space->result->model)
        trace = space->result->model->trace;
    for (const auto& [id, job] : runner_.getJobs()) {
        if (job.state == JobState::Running && !job.trace.empty())
            trace = job.trace;
    }
    if (std::ranges::equal(trace, visibleTrace_))
        return;
    visibleTrace_.assign(trace.begin(), trace.end());
    objective_->setFigure(makeObjectiveFigure(trace));
    sparsity_->setFigure(makeSparsityFigure(trace));
}

} // namespace sparselens
