#include "ui/features/data/data_sets_dialog.h"

#include "core/base/text.h"
#include "core/io/members.h"
#include "core/steps/load/load_step.h"
#include "ui/shell/datasets/download.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPointer>
#include <QPushButton>
#include <QTableWidget>

namespace sparselens {

DataSetsDialog::DataSetsDialog(QWidget* parent, Workspace& workspace, std::vector<DataSet> sets)
    : QDialog(parent), workspace_(workspace), sets_(std::move(sets)), isCached_(sets_.size()),
      cache_(getDataCacheDirectory()), query_(workspace.getJobs()), table_(new QTableWidget(int(sets_.size()), 3)),
      details_(makePlainLabel()), status_(makePlainLabel({}, TextRole::Heading)) {
    setWindowTitle(tr("Data Sets"));
    const int line = fontMetrics().height();
    styleTable(*table_, tr("Data sets"));
    table_->setHorizontalHeaderLabels({tr("Data set"), tr("Kind"), tr("Download")});
    table_->horizontalHeader()->setStretchLastSection(false);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    details_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    details_->setAlignment(Qt::AlignTop);
    details_->setMinimumHeight(6 * line);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto addButton = [&](const QString& text, const std::function<void()>& clicked) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
        connect(button, &QPushButton::clicked, this, clicked);
        return button;
    };
    download_ = addButton(tr("&Download"), [this] { fetch({}); });
    fromDirectory_ = addButton(tr("Take from a &Directory…"), [this] {
        promptForPath(this, {tr("A Directory That Holds the Files"), PathKind::Directory},
                      [this](const std::filesystem::path& directory) { fetch(directory.string()); });
    });
    stop_ = addButton(tr("&Stop"), [this] { workspace_.getJobs().cancel(*fetching_); });
    open_ = addButton(tr("&Open Vectors"), [this] { openSelected(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 12);
    layout->addWidget(table_, 1);
    layout->addWidget(details_);
    layout->addWidget(status_);
    layout->addWidget(buttons);
    resize(46 * line, 36 * line);

    connect(table_, &QTableWidget::currentCellChanged, this, &DataSetsDialog::showSelected);
    connect(&workspace.getJobs(), &JobRunner::jobsChanged, this, [this] {
        const auto& jobs = workspace_.getJobs().getJobs();
        if (const auto job = jobs.find(fetching_.value_or(-1)); job != jobs.end() && job->second.fraction)
            status_->setText(
                tr("%1: %2%").arg(job->second.title, QString::number(qRound(100 * *job->second.fraction))));
    });
    fillTable();
    table_->setCurrentCell(0, 0);
    refreshCached();
}

std::size_t DataSetsDialog::getSelectedIndex() const {
    return std::max(table_->currentRow(), 0);
}

void DataSetsDialog::fillTable() {
    for (std::size_t row = 0; row < sets_.size(); ++row) {
        const DataSet& set = sets_[row];
        const QString state = set.files.empty() ? tr("From its authors")
                              : isCached_[row]  ? tr("✓ Cached")
                                                : toQString(formatByteSize(set.getBytes()));
        int column = 0;
        for (const QString& text : {toQString(set.title), toQString(set.kind), state})
            table_->setItem(int(row), column++, new QTableWidgetItem(text));
    }
}

void DataSetsDialog::refreshCached() {
    const auto style = [sets = sets_, cache = cache_](const TaskContext&) {
        std::vector<bool> isCached(sets.size());
        std::transform(sets.begin(), sets.end(), isCached.begin(),
                       [&](const DataSet& set) { return set.isCached(cache); });
        return isCached;
    };
    query_.run(style, [this](std::vector<bool> isCached) {
        isCached_ = std::move(isCached);
        fillTable();
        showSelected();
    });
}

void DataSetsDialog::showSelected() {
    const DataSet& set = sets_.at(getSelectedIndex());
    const bool isCached = isCached_[getSelectedIndex()];
    details_->setText(
        tr("Cite: %1\nTerms: %2\nFrom: %3").arg(toQString(set.citation), toQString(set.terms), toQString(set.page)) +
        (isCached ? tr("\nKept in: %1").arg(toDisplayPath(cache_ / set.id)) : QString()));
    for (QPushButton* button : {download_, fromDirectory_})
        button->setEnabled(!set.files.empty() && !fetching_);
    stop_->setVisible(fetching_.has_value());
    open_->setEnabled(isCached && set.kind == "vectors");
}

void DataSetsDialog::fetch(const std::string& source) {
    const DataSet& set = sets_.at(getSelectedIndex());
    const QString title = tr("Fetching %1").arg(toQString(set.id));
    // The job continues if the dialog is closed.
    const auto ended = [self = QPointer(this), &workspace = workspace_](const Job& job) {
        if (!self)
            return workspace.reportFailure(job);
        self->fetching_.reset();
        self->status_->setText(job.state == JobState::Failed     ? "⚠ " + job.message
                               : job.state == JobState::Finished ? tr("Fetched, and the checksums are right.")
                                                                 : tr("Stopped."));
        self->refreshCached();
    };
    status_->setText(title + "…");
    fetching_ = workspace_.getJobs().enqueue(
        title,
        [set, source, cache = cache_](const TaskContext& task) {
            fetchDataSet(set, cache, source, task);
            set.writeInlineLabels(cache);
        },
        ended);
    showSelected();
}

void DataSetsDialog::openSelected() {
    const DataSet& set = sets_.at(getSelectedIndex());
    LoadSettings settings{cache_ / set.id / set.files.front().name};
    if (!set.labels.empty())
        settings.options.labels = cache_ / set.id / set.labels;
    if (set.isSparse)
        settings.options.storage = Storage::Sparse;
    workspace_.submitLater(set.id, [settings] { return loadStep(settings); });
    accept();
}

} // namespace sparselens
