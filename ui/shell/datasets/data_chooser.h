#pragma once

#include "ui/shell/datasets/test_data.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace sparselens {

/// A checkable list of data by kind, with the read settings of the current entry.
class DataChooser : public QWidget {
public:
    /// `getMore` is the handler of the catalogue button. With `only`, it lists no other kind.
    DataChooser(const std::function<void()>& getMore, std::optional<DataKind> only);

    /// Data with the same files are listed once. Word pairs are listed file by file. An entry checked by default is
    /// unchecked when the user adds a file.
    void add(const TestData& added, bool checked, bool isGuess = false);
    /// Throws Error if a field cannot be parsed.
    [[nodiscard]] std::vector<TestData> getCheckedItems() const;

private:
    struct Entry {
        TestData data;
        QTreeWidgetItem* item;
        QString threshold; ///< As typed.
    };
    struct Field {
        std::optional<DataKind> kind; ///< Unset for all.
        QWidget* row;
        std::function<void(const Entry&)> show;
    };

    void promptForFiles(DataKind kind, bool isDirectory);
    void makeFields();
    void showCurrent();
    Entry* getCurrentEntry();

    std::vector<Entry> entries_;
    std::vector<Field> fields_;
    QTreeWidget* tree_;
    QTreeWidgetItem* guessed_ = nullptr;
    QLabel* credit_;
    QFormLayout* form_;
};

} // namespace sparselens
