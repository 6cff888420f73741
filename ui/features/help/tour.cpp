#include "ui/shell/window/workbench.h"
#include "ui/widgets/notice_bar.h"

#include <QMainWindow>
#include <QTabWidget>

namespace sparselens {
namespace {

struct TourStop {
    const char* text;
    void (*prepare)(Workbench&);
};

constexpr std::array tourStops{
    TourStop{"These are dense vectors of everyday words. Each row lists the words that score highest in one dimension. "
             "Most rows have no theme that you could name.",
             [](Workbench& workbench) {
                 workbench.makeActionButton("open-example", {}).run();
                 workbench.showTab("dimensions");
             }},
    TourStop{"A fit rewrites each word as a sum of a few of 200 new dimensions, on the right. Most of these have a "
             "theme. Click one and press F2 to name it.",
             [](Workbench& workbench) {
                 workbench.makeActionButton("quick-fit", {}).run();
                 workbench.showTab("dimensions");
             }},
    TourStop{
        "A word is now a sum of themes, which often sets its senses apart. Search for another word, or click a bar.",
        [](Workbench& workbench) { workbench.getWorkspace().getSelection().follow({.word = "apple"}); }},
    TourStop{"Lambda sets the price of using a dimension. Drag the slider: the model is fitted again at every move. "
             "The other pages here step through a fit, rebuild a word and set a quiz.",
             [](Workbench& workbench) {
                 workbench.getWindow().findChild<QTabWidget*>("classroom")->setCurrentIndex(0);
                 workbench.showTab("classroom");
             }},
    TourStop{"Words that share dimensions form concepts. A word has every dimension that can be reached by going up "
             "from it. Click a node.",
             [](Workbench& workbench) {
                 constexpr std::size_t projectedConcepts = 15;
                 workbench.getHooks().showWordLattice({"dog", "cat", "cow", "sheep", "eagle", "owl", "salmon", "shark"},
                                                      projectedConcepts);
             }},
    TourStop{"Evaluate tests models against norms, similarity ratings and brain data. Every figure and table has an "
             "export button, and your work is already saved. F11 gives large type for a lecture.",
             [](Workbench& workbench) { workbench.showTab("evaluation"); }},
};

void showTourStop(Workbench& workbench, std::size_t index) {
    std::vector<ActionButton> offers;
    if (index > 0)
        offers.push_back({QObject::tr("Previous"), [&workbench, index] { showTourStop(workbench, index - 1); }});
    // The buttons are right-aligned, so Next stays under the pointer when Previous appears.
    if (index + 1 < tourStops.size())
        offers.push_back({QObject::tr("Next"), [&workbench, index] { showTourStop(workbench, index + 1); }});
    offers.push_back({QObject::tr("End the Tour"), [&workbench] { workbench.getNoticeBar().removeNotice("tour"); }});
    tourStops[index].prepare(workbench);
    workbench.getNoticeBar().removeNotice("example");
    workbench.getNoticeBar().postNotice(
        "tour", NoticeBar::Tone::Information,
        QObject::tr("Tour, %1 of %2. %3").arg(index + 1).arg(tourStops.size()).arg(QObject::tr(tourStops[index].text)),
        offers);
}

} // namespace

void addTour(Workbench& workbench) {
    workbench.addAction({.id = "tour", .menu = Menu::Help, .text = QObject::tr("Guided &Tour"), .run = [&workbench] {
                             showTourStop(workbench, 0);
                         }});
}

} // namespace sparselens
