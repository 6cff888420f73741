#include "core/io/benchmarks/read_norms.h"
#include "core/io/benchmarks/read_pairs.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/io/contexts/read_context.h"
#include "core/io/read_vectors.h"
#include "core/io/vectors/word_list.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

/// Replays the inputs in tests/fuzz/findings.
class FuzzFindingsTest : public QObject {
    Q_OBJECT

private slots:
    /// A crash, or an exception other than Error, fails the test.
    void readsOrNamesTheFile() {
        std::size_t fileCount = 0;
        for (const auto& entry : std::filesystem::directory_iterator(getFixturePath("fuzz/findings"))) {
            const std::filesystem::path& path = entry.path();
            ++fileCount;
            for (const QString& message :
                 {captureError([&] { readVectors(path); }), captureError([&] { readPairs(path); }),
                  captureError([&] { readNorms(path); }), captureError([&] { readRdms(std::array{path}); }),
                  captureError([&] { readContext(path); }), captureError([&] { readWordList(path); })})
                QVERIFY2(message == "no error" || message.contains(path.filename().c_str()), qPrintable(message));
        }
        QVERIFY(fileCount > 0);
    }
};

SPARSELENS_TEST(FuzzFindingsTest)
#include "fuzz_findings_test.moc"
