#include "ui/shell/views/word_chooser.h"

#include "core/inspect/dimensions.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sparselens {
namespace {

/// Four words each, from dimension `first` on.
std::vector<CategorisedWord> listDimensionTopWords(const Embedding& vectors, std::size_t first, std::size_t count) {
    const std::vector<Ranking> top = topWords(vectors, 4);
    std::vector<CategorisedWord> words;
    for (std::size_t step = 0; step < top.size() && words.size() < count; ++step) {
        const std::size_t dimension = (first + step) % top.size();
        for (const std::string& word : listRankedWords(vectors.words(), top[dimension]))
            words.push_back({word, std::to_string(dimension)});
    }
    words.resize(std::min(words.size(), count));
    return words;
}

/// In the input field's syntax.
QString formatWordList(std::span<const CategorisedWord> words) {
    QString text;
    for (std::string_view current; const auto& [word, category] : words) {
        if (std::exchange(current, category) != category)
            text += toQString(category) + ":\n";
        text += toQString(word) + '\n';
    }
    return text;
}

} // namespace

WordChooser::WordChooser(Workspace& workspace, std::function<void()> changed, Mode start, int count)
    : workspace_(workspace), changed_(std::move(changed)), mode_(new QComboBox), count_(new QSpinBox),
      list_(new QPlainTextEdit), open_(new QPushButton(tr("Read a List…"))), reading_(workspace.getJobs()) {
    mode_->setAccessibleName(tr("Words"));
    mode_->addItems({tr("The first words"), tr("Top of the dimension"), tr("The selected words"), tr("A list"),
                     tr("Several dimensions")});
    mode_->setCurrentIndex(start);
    count_->setAccessibleName(tr("Number of words"));
    count_->setRange(3, int(maxVisibleRdmWords));
    count_->setValue(count);
    count_->setSingleStep(10);
    count_->setPrefix(tr("up to "));
    count_->setKeyboardTracking(false);
    list_->setAccessibleName(tr("List of words"));
    list_->setPlaceholderText(tr("animals: dog, cat, horse\ntools: hammer, saw"));
    list_->setTabChangesFocus(true);
    list_->setMaximumHeight(7 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{mode_, count_, list_, open_})
        layout->addWidget(part);
    showMode();

    connect(mode_, &QComboBox::currentIndexChanged, this, [this] { showMode(), changed_(); });
    connect(count_, &QSpinBox::valueChanged, this, changed_);
    connect(list_, &QPlainTextEdit::textChanged, this, changed_);
    connect(open_, &QPushButton::clicked, this, &WordChooser::readList);
    Selection& selection = workspace.getSelection();
    connect(&selection, &Selection::dimensionChanged, this, [this] {
        if (getMode() == Dimension || getMode() == SeveralDimensions)
            changed_();
    });
    connect(&selection, &Selection::wordsChanged, this, [this, &selection] {
        // One or two words are marked in the matrix instead.
        if (selection.getWords().size() < 3)
            return;
        selected_ = selection.getWords();
        mode_->setCurrentIndex(Selected);
        changed_();
    });
}

void WordChooser::bindState(FormState& state) {
    state.bindField("word_mode", mode_);
    state.bindField("word_count", count_);
    state.bindField("word_list", list_);
    state.bindValue(
        "selected_words", [this] { return Json(selected_); },
        [this](const Json& words) {
            selected_ = words.get<std::vector<std::string>>();
            changed_();
        });
    connect(&workspace_.getSelection(), &Selection::wordsChanged, &state,
            [&state] { state.scheduleSave(FormState::Change::View); });
}

WordChooser::Mode WordChooser::getMode() const {
    return Mode(mode_->currentIndex());
}

void WordChooser::showMode() {
    count_->setVisible(getMode() != Selected && getMode() != Listed);
    list_->setVisible(getMode() == Listed);
    open_->setVisible(getMode() == Listed);
}

void WordChooser::readList() {
    promptForPath(this, {tr("Read a List of Words")}, [this](const std::filesystem::path& path) {
        reading_.run(
            [path](const TaskContext& task) { return formatWordList(readCategorisedWords(path, task)); },
            [this](const QString& text) { list_->setPlainText(text); },
            [this](const QString& message) { emit workspace_.failed(tr("The list could not be read."), message); });
    });
}

WordChooser::Words WordChooser::getWords() const {
    return [mode = getMode(), count = std::size_t(count_->value()), text = list_->toPlainText().toStdString(),
            selected = selected_, dimension = workspace_.getSelection().getDimension()](
               std::span<const RdmSource> sources, Project& project, const TaskContext& task) {
        if (mode == Shared)
            return findFirstSharedWords(sources, count);
        if (mode == SeveralDimensions) {
            if (!sources.front().vectors)
                throw Error("Select a model first, whose dimensions give the words.");
            return listDimensionTopWords(*sources.front().vectors, dimension.index, count);
        }
        if (mode == Listed)
            return parseWordList(text);
        std::vector<CategorisedWord> words;
        if (mode == Selected) {
            for (const std::string& word : selected)
                words.push_back({word});
            return words;
        }
        if (dimension.item == 0)
            throw Error("Select a dimension in the Dimensions tab.");
        const EmbeddingPtr vectors = project.getResult(dimension.item, task)->vectors;
        const std::vector<Ranking> top = topWords(*vectors, count);
        for (const Scored& entry : top.at(dimension.index))
            words.push_back({std::string(vectors->words()[entry.index])});
        return words;
    };
}

} // namespace sparselens
