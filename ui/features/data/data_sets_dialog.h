#pragma once

#include "core/io/catalogue/catalogue.h"
#include "ui/shell/workspace/workspace.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QTableWidget;

namespace sparselens {

/// Lists public data sets with their citations and terms, and fetches one on request.
class DataSetsDialog : public QDialog {
    Q_OBJECT
public:
    DataSetsDialog(QWidget* parent, Workspace& workspace, std::vector<DataSet> sets = getCatalogue());

private:
    [[nodiscard]] std::size_t getSelectedIndex() const;
    void fillTable();
    void refreshCached();
    void showSelected();
    /// `source` is as for fetchDataSet().
    void fetch(const std::string& source);
    void openSelected();

    Workspace& workspace_;
    std::vector<DataSet> sets_;
    std::vector<bool> isCached_;
    std::filesystem::path cache_;
    LatestTaskRunner query_;
    std::optional<JobId> fetching_;
    QTableWidget* table_;
    QLabel* details_;
    QLabel* status_;
    QPushButton* download_;
    QPushButton* fromDirectory_;
    QPushButton* open_;
    QPushButton* stop_;
};

} // namespace sparselens
