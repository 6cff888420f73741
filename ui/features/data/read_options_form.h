#pragma once

#include "core/io/members.h"
#include "core/io/read_options.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace sparselens {

/// Edits which rows of a file to keep and what describes them. Corrections of its format are collapsed.
class ReadOptionsForm : public QWidget {
    Q_OBJECT
public:
    explicit ReadOptionsForm(ReadOptions options);

    [[nodiscard]] const ReadOptions& getOptions() const { return options_; }
    /// For the options of columns, which have no fields here.
    void editOptions(const std::function<void(ReadOptions&)>& edit);
    /// Adds the file's detected members to the member combo box, which is hidden unless there are alternatives.
    void listMemberChoices(const std::vector<Member>& members);

signals:
    void changed();

private:
    void addPath(const QString& name, const QString& unsetText, std::filesystem::path& target);
    QWidget* makeFormatFields();
    void addText(const QString& name, const QString& unsetText, std::string& target);
    void addCount(const QString& name, const QString& zeroText, std::size_t value,
                  const std::function<void(std::size_t)>& set);
    void addChoice(const QString& name, const QStringList& choices, int selected, const std::function<void(int)>& set);
    void addYesNo(const QString& name, std::optional<bool>& target);
    template <class Enum>
    void addEnum(const QString& name, const QStringList& choices, Enum& target);

    ReadOptions options_;
    QFormLayout* form_ = nullptr; ///< To which fields are being added.
    QFormLayout* memberForm_;
    QComboBox* members_;
};

} // namespace sparselens
