#include "core/figure/word_figures.h"
#include "ui/features/meaning/space_page.h"
#include "ui/plot/lasso_view.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

#include <set>

namespace sparselens {
namespace {

class MapPage final : public SpacePage {
public:
    explicit MapPage(Workbench& workbench) : SpacePage(workbench) {
        auto* choices = new QHBoxLayout;
        for (const auto& [name, axis] : {std::pair(tr("Across"), axes_[0]), std::pair(tr("Up"), axes_[1])}) {
            axis->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            axis->setMaxVisibleItems(24);
            addField(*choices, name, axis, 1);
            connect(axis, &QComboBox::activated, this, &MapPage::invalidate);
        }
        count_->setRange(3, maxMappedWords);
        count_->setValue(2000);
        count_->setSingleStep(500);
        count_->setKeyboardTracking(false);
        addField(*choices, tr("Words"), count_);

        QBoxLayout* below = makeRowLayout({{note_, 1}, onlySelected_});
        for (const ActionButton& actionButton : {workbench.makeActionButton("show-rdms", tr("Show RDM")),
                                                 workbench.makeActionButton("lattice-words", tr("Show Lattice"))}) {
            below->addWidget(onward_.emplace_back(new QPushButton(actionButton.text)));
            connect(onward_.back(), &QPushButton::clicked, this, actionButton.run);
        }
        makeColumnLayout({choices, {state_, 1}, below}, this);

        connect(count_, &QSpinBox::valueChanged, this, &MapPage::invalidate);
        connect(onlySelected_, &QCheckBox::toggled, this, [this](bool isOn) {
            focused_ = isOn ? workspace_.getSelection().getWords() : std::vector<std::string>();
            invalidate();
        });
        connect(view_, &FigureView::linkActivated, this, &MapPage::follow);
        connect(view_, &LassoView::encircled, this, &MapPage::select);
        connect(&workspace_.getSelection(), &Selection::wordsChanged, this, &MapPage::showMap);
        connect(&workspace_, &Workspace::aboutToLeaveProject, this, [this] { onlySelected_->setChecked(false); });
        (new FormState(workspace_, "word_map", this))->bindField("word_count", count_);
    }

private:
    static constexpr int components = 3;

    void listAxes(const std::vector<std::string>& called) {
        QStringList entries;
        for (int component = 1; component <= components; ++component)
            entries.append(tr("Principal component %1").arg(component));
        for (std::size_t dimension = 0; dimension < called.size(); ++dimension)
            entries.append(QString::number(dimension) + ": " + toQString(called[dimension]));
        const bool isSameSpace = std::exchange(listed_, getItem().id) == getItem().id;
        if (std::exchange(entries_, entries) == entries)
            return;
        for (int defaultValue = 0; QComboBox* axis : axes_) {
            const int selectedValue =
                isSameSpace && axis->currentIndex() < entries.size() ? axis->currentIndex() : defaultValue;
            axis->clear();
            axis->addItems(entries);
            axis->setCurrentIndex(selectedValue);
            ++defaultValue;
        }
    }

    void refresh() override {
        const std::vector<std::string> called = getNames();
        listAxes(called);
        const auto getAxis = [](const QComboBox* choice) {
            const int index = choice->currentIndex();
            return MapAxis{index < components, std::size_t(index < components ? index : index - components)};
        };
        count_->setEnabled(focused_.empty());
        query_.run(
            [vectors = getSpace()->result->vectors, words = focused_, count = std::size_t(count_->value()),
             axes = std::array{getAxis(axes_[0]), getAxis(axes_[1])},
             called](const TaskContext& task) { return mapWords(vectors, words, count, axes, called, task); },
            [this](WordMap map) {
                map_ = std::move(map);
                state_->showContent();
                showMap();
            },
            [this](const QString& message) { state_->showMessage(tr("No map to show"), formatSentence(message)); });
    }

    void showMap() {
        const std::vector<std::string>& selected = workspace_.getSelection().getWords();
        view_->setFigure(makeWordMapFigure(map_, selected));
        note_->setText(toQString(map_.note) + ' ' +
                       (selected.size() > 1 ? tr("%L1 are selected.").arg(selected.size())
                                            : tr("Drag around some to select them.")));
        onlySelected_->setEnabled(selected.size() > 2 || onlySelected_->isChecked());
        for (QPushButton* button : onward_)
            button->setEnabled(selected.size() > 2);
    }

    void select(const std::vector<Link>& links, bool adds) {
        std::vector<std::string> words = adds ? workspace_.getSelection().getWords() : std::vector<std::string>();
        std::set<std::string> seen(words.begin(), words.end());
        for (const Link& link : links) {
            if (seen.insert(link.word.value()).second)
                words.push_back(*link.word);
        }
        workspace_.getSelection().setWords(std::move(words));
    }

    std::array<QComboBox*, 2> axes_{new QComboBox, new QComboBox};
    QStringList entries_;
    ItemId listed_ = 0;
    QSpinBox* count_ = new QSpinBox;
    QCheckBox* onlySelected_ = new QCheckBox(tr("Map only these"));
    std::vector<std::string> focused_; ///< The words that were selected when that was checked.
    std::vector<QPushButton*> onward_;
    QLabel* note_ = new ElidedLabel(TextRole::Muted);
    LassoView* view_ = new LassoView(tr("Map of words"));
    EmptyState* state_ = new EmptyState(view_);
    WordMap map_;
};

} // namespace

QWidget* makeMapPage(Workbench& workbench) {
    return new MapPage(workbench);
}

} // namespace sparselens
