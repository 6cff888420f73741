#include "ui/features/classroom/lesson_word.h"

#include "core/data/lexicon.h"
#include "ui/widgets/text.h"

namespace sparselens {

LessonWord::LessonWord(Selection& selection) {
    setAccessibleName(tr("Word to follow"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    const auto showSelected = [this, &selection] {
        if (!hasFocus() && !selection.getWords().empty())
            setText(toQString(selection.getWords().front()));
    };
    connect(&selection, &Selection::wordsChanged, this, showSelected);
    connect(this, &QLineEdit::textEdited, this, [this, &selection] {
        if (!text().trimmed().isEmpty())
            selection.setWords({text().trimmed().toStdString()});
    });
    showSelected();
}

std::string LessonWord::resolveWord(const Lexicon& words) {
    const std::string_view defaultValue = words[words.find("apple").value_or(0)];
    setPlaceholderText(toQString(defaultValue));
    return text().trimmed().isEmpty() ? std::string(defaultValue) : text().trimmed().toStdString();
}

} // namespace sparselens
