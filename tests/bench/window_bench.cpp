// Drives the real window on a file of vectors, and prints how long each task takes and the longest time for which the
// GUI thread did not return to its event loop. Usage: window_bench VECTORS

#include "tests/ui/driver.h"
#include "ui/features/lattice/lattice_canvas.h"
#include "ui/features/lattice/show_lattice.h"
#include "ui/shell/workspace/fit_request.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <QTemporaryDir>
#include <fmt/format.h>

using namespace sparselens;
using test::Driver;

namespace {

class StallMeter {
public:
    StallMeter() {
        timer_.setTimerType(Qt::PreciseTimer);
        QObject::connect(&timer_, &QTimer::timeout, [this] { tick(); });
        timer_.start(1);
    }

    void measure(const char* task, const std::function<void()>& work) {
        QElapsedTimer whole;
        whole.start();
        sinceTick_.start();
        longest_ = 0;
        work();
        tick();
        fmt::print("{:<52} {:>9} {:>17}\n", task, whole.elapsed(), longest_);
        std::fflush(stdout);
    }

private:
    void tick() { longest_ = std::max(longest_, sinceTick_.restart()); }

    QTimer timer_;
    QElapsedTimer sinceTick_;
    qint64 longest_ = 0;
};

/// Unlike Driver::waitUntilIdle(), it never sleeps, which would count as a stall.
void spinUntil(const std::function<bool()>& done) {
    do
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    while (!done());
}

void spin(Driver& user) {
    spinUntil([&] { return user.getWorkspace().getJobs().isIdle(); });
}

void press(Driver& user, QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(widget, key, modifiers);
    QElapsedTimer pause;
    pause.start();
    // Key repeat is about 30 a second.
    spinUntil([&] { return pause.elapsed() > 33 && user.window.isVisible(); });
}

void browse(Driver& user, const QString& tableName) {
    user.trigger("show-dimensions");
    auto* table = user.find<QTableView>(tableName);
    for (int row = 0; row < 40; ++row)
        press(user, table, Qt::Key_Down);
    user.trigger("show-words");
    auto* search = user.find<QWidget>("Find a word");
    for (const Qt::Key key : {Qt::Key_E, Qt::Key_A, Qt::Key_R, Qt::Key_T, Qt::Key_H})
        press(user, search, key);
    for (int stroke = 0; stroke < 35; ++stroke)
        press(user, search, stroke < 5 ? Qt::Key_Backspace : Qt::Key_Down);
}

void runExampleTasks(Driver& user, StallMeter& meter) {
    meter.measure("Evaluate the example on its norms", [&] {
        user.trigger("evaluate"), spin(user);
        user.click("Evaluate"), spin(user);
    });
    user.trigger("show-rdms"), spin(user);
    meter.measure("Two clustered RDMs of 2,000 words",
                  [&] { user.find<QSpinBox>("Number of words")->setValue(2000), spin(user); });
    auto* view = user.find<QWidget>("RDMs");
    meter.measure("Zoom and move in them: 60 keys at 30 a second", [&] {
        for (int stroke = 0; stroke < 60; ++stroke)
            press(user, view, std::array{Qt::Key_Plus, Qt::Key_Right, Qt::Key_Minus}.at(stroke / 20));
    });
    meter.measure("Export all of the evaluation", [&] {
        const QTemporaryDir directory;
        user.trigger("show-evaluation"), spin(user);
        user.click("Export All…");
        auto* dialog = user.find<QFileDialog>();
        user.find<QLineEdit>("fileNameEdit", dialog)->setText(directory.path());
        static_cast<QDialog*>(dialog)->accept(), spin(user);
    });
    user.trigger("show-meaning");
    user.openPage("Map");
    meter.measure("Map the example's 5,964 words", [&] { user.find<QSpinBox>("Words")->setValue(6000), spin(user); });
    user.openPage("Labels");
    user.trigger("show-dimensions");
}

void drawLattices(Driver& user, StallMeter& meter) {
    Workbench& workbench = user.window.getWorkbench();
    auto& session = *workbench.findChild<LatticeSession*>();
    const Lexicon& all = user.getComparison().getSparseLoader().getSpace()->getVectors().words();
    std::vector<std::string> words;
    for (std::size_t row = 1000; row < 1100; ++row)
        words.emplace_back(all[row]);
    meter.measure("Draw the lattice of 40 words",
                  [&] { showLatticeOfWords(workbench, {words.begin(), words.begin() + 40}), spin(user); });
    for (const std::size_t concepts : {500, 5000}) {
        session.edit(
            {}, [&](LatticeViewState& viewState) { viewState.settings = {.words = words, .aboutConcepts = concepts}; });
        spin(user);
        const ScenePtr scene = session.getScene();
        meter.measure(fmt::format("Lay out {} concepts", scene->getLattice().size()).c_str(), [&] {
            user.getWorkspace().getJobs().enqueue({}, [&](const TaskContext&) { makeLatticeDiagram(scene->analysis); }),
                spin(user);
        });
    }
    auto* canvas = user.find<LatticeCanvas>();
    meter.measure("Zoom and pan in them: 60 keys at 30 a second", [&] {
        for (int stroke = 0; stroke < 60; ++stroke)
            press(user, canvas,
                  stroke < 8    ? Qt::Key_Plus
                  : stroke < 34 ? Qt::Key_Left
                                : Qt::Key_Right,
                  Qt::ControlModifier);
    });
    user.getWorkspace().getSelection().setWords({words.front()});
    meter.measure("Start a walk in the lattice of all words", [&] { user.trigger("lattice-walk"), spin(user); });
    meter.measure("Open a concept's lower neighbours", [&] { session.navigateFrom(0, Direction::Down), spin(user); });
    user.trigger("show-dimensions");
}

void runClassroomTasks(Driver& user, StallMeter& meter) {
    user.trigger("show-classroom");
    auto* trainingPairs = user.find<QTabWidget>("Lessons");
    trainingPairs->setCurrentIndex(0), spin(user);
    meter.measure("Move the lambda slider 10 times, waiting for each", [&] {
        for (int move = 0; move < 10; ++move)
            QTest::keyClick(user.find<QWidget>("Lambda"), Qt::Key_Left), spin(user);
    });
    meter.measure("Open the other three lessons", [&] {
        for (int page = 1; page < trainingPairs->count(); ++page)
            trainingPairs->setCurrentIndex(page), spin(user);
    });
    user.trigger("show-dimensions"), spin(user);
    meter.measure("Start and end presentation mode", [&] {
        for (int toggle = 0; toggle < 2; ++toggle) {
            user.trigger("present");
            spinUntil([&] { return user.window.updatesEnabled(); });
            press(user, &user.window, Qt::Key_Shift);
        }
    });
}

void askForHypernyms(Driver& user, StallMeter& meter) {
    const ItemId model = user.getWorkspace().getSelection().getItem();
    meter.measure("Train the default hypernym ranker and show it", [&] {
        user.trigger("learn-hypernyms");
        user.click("Train"), spin(user);
        user.trigger("show-hypernyms"), spin(user);
    });
    meter.measure("Type 10 letters, waiting for each ranking", [&] {
        for (const char letter : std::string_view(" sea otter"))
            QTest::keyClick(user.find<QWidget>("Term"), letter), spin(user);
    });
    user.getWorkspace().getSelection().setItem(model);
    user.trigger("show-dimensions"), spin(user);
}

void cancelAFit(Driver& user, StallMeter& meter) {
    FitRequest request = makeDefaultFitRequest({1});
    request.settings.options.dimensions = 2000;
    JobRunner& jobs = user.getWorkspace().getJobs();
    const JobId job = jobs.getJobs().rbegin()->first + 1;
    user.getWorkspace().submit(getName(request), makeFitStep(request.settings), request.inputs);
    spinUntil([&] { return jobs.getJobs().contains(job) && jobs.getJobs().at(job).trace.size() > 2; });
    meter.measure("Cancel a fit of 2,000 dimensions", [&] {
        jobs.cancel(job);
        spinUntil([&] { return jobs.getJobs().at(job).isOver(); });
    });
    spin(user);
}

/// Short full-size fits: convergence does not affect the time to open them.
void addModels(Driver& user, std::size_t count) {
    FitRequest request = makeDefaultFitRequest({1});
    request.settings.options.maxIterations = 3;
    for (std::size_t seed = 1; seed <= count; ++seed) {
        request.settings.options.seed = seed;
        user.getWorkspace().submit(getName(request), makeFitStep(request.settings), request.inputs);
    }
    spin(user);
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: window_bench VECTORS\n");
        return 2;
    }
    const QTemporaryDir homeDirectory;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, homeDirectory.path().toUtf8());
    const QApplication application(argc, argv);
    Driver::resetHome();

    Driver user;
    StallMeter meter;
    Workspace& workspace = user.getWorkspace();
    fmt::print("{:<52} {:>9} {:>17}\n", "Task", "Time, ms", "Longest stall, ms");
    meter.measure("Fit the example and show it", [&] { user.trigger("quick-fit"), spin(user); });
    runExampleTasks(user, meter);
    workspace.createProject();
    meter.measure("Open the vectors and show them", [&] { user.window.start({argv[1]}), spin(user); });
    meter.measure("Fit 200 dimensions, browsing meanwhile", [&] {
        user.trigger("quick-fit");
        browse(user, "Dense dimensions");
        spin(user);
    });
    meter.measure("Browse the model: 80 keys at 30 a second", [&] { browse(user, "Sparse dimensions"), spin(user); });
    drawLattices(user, meter);
    runClassroomTasks(user, meter);
    askForHypernyms(user, meter);
    cancelAFit(user, meter);
    meter.measure("Queue and store 19 more models", [&] { addModels(user, 19); });

    const std::filesystem::path file = workspace.getStorage().file;
    workspace.createProject();
    spin(user);
    meter.measure("Open the 20 models, until one is shown", [&] {
        workspace.openProject(file);
        spinUntil([&] { return user.getComparison().getSparseLoader().getSpace() != nullptr; });
    });
    meter.measure("From then until its dense vectors are shown", [&] { spin(user); });
}
