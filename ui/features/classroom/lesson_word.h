#pragma once

#include "ui/shell/workspace/selection.h"

#include <QLineEdit>

namespace sparselens {

class Lexicon;

/// The word that a lesson follows. It is the selected word, so every page and tab shows the same one.
class LessonWord : public QLineEdit {
    Q_OBJECT
public:
    explicit LessonWord(Selection& selection);

    /// The entered text. If it is empty, a word of the lexicon, which is then displayed as the placeholder.
    std::string resolveWord(const Lexicon& words);
};

} // namespace sparselens
