#include "ui/features/lattice/lattice_word_bar.h"

#include "ui/features/lattice/show_lattice.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/text.h"

#include <QLineEdit>
#include <QMainWindow>
#include <QToolButton>

namespace sparselens {

LatticeWordBar::LatticeWordBar(Workbench& workbench, LatticeSession& session)
    : workbench_(workbench), session_(session), words_(new QLineEdit) {
    words_->setAccessibleName(tr("Words of the lattice"));
    words_->setPlaceholderText(tr("Type words, or one word for its neighbours"));
    words_->setAcceptDrops(false);
    words_->setMaxLength(std::numeric_limits<int>::max());
    QBoxLayout* row = makeRowLayout({{words_, 1}}, this, Margins::None);
    for (const char* id : {"lattice-words", "lattice-dimension", "lattice-neighbours", "lattice-walk"}) {
        auto* button = new QToolButton;
        button->setDefaultAction(workbench.getWindow().findChild<QAction*>(id));
        row->addWidget(button);
    }
    setFocusProxy(words_);
    connect(words_, &QLineEdit::returnPressed, this, &LatticeWordBar::drawTypedWords);
    connect(&session, &LatticeSession::stateChanged, this, &LatticeWordBar::showWords);
    connect(&workbench.getComparison(), &Comparison::changed, this, &LatticeWordBar::showWords);

    // Submitted words are stored with the lattice. This stores the text that has not been submitted.
    auto* form = new FormState(workbench.getWorkspace(), "lattice_draft", this);
    form->bindValue(
        "words", [this] { return words_->isModified() ? Json(words_->text().toStdString()) : Json(); },
        [this](const Json& draft) {
            words_->setText(draft.is_null() ? QString() : toQString(draft.get<std::string>()));
            words_->setModified(!draft.is_null());
            showWords();
        });
    const auto scheduleSave = [form] { form->scheduleSave(FormState::Change::View); };
    connect(words_, &QLineEdit::textEdited, form, scheduleSave);
    connect(words_, &QLineEdit::returnPressed, form, scheduleSave);
    hide();
}

void LatticeWordBar::drawTypedWords() {
    const QString text = words_->text();
    std::vector<std::string> typed;
    // A comma-separated word may contain spaces.
    for (const QString& word : text.contains(',') ? text.split(',') : text.simplified().split(' ')) {
        if (!word.trimmed().isEmpty())
            typed.push_back(word.trimmed().toStdString());
    }
    words_->setModified(false);
    const SpacePtr& model = workbench_.getComparison().getSparseLoader().getSpace();
    if (typed.size() == 1 && model && model->getVectors().words().find(typed.front())) {
        session_.getWorkspace().getSelection().setWords(typed);
        workbench_.makeActionButton("lattice-neighbours", {}).run();
    } else {
        showLatticeOfWords(workbench_, typed);
    }
}

void LatticeWordBar::showWords() {
    setVisible(workbench_.getComparison().getSparseLoader().getItem() != nullptr);
    QStringList list;
    for (const std::string& word : session_.getViewState().settings.words)
        list << toQString(word);
    if (!words_->isModified() && words_->text() != list.join(", ")) {
        words_->setText(list.join(", "));
        words_->setCursorPosition(0);
    }
}

} // namespace sparselens
