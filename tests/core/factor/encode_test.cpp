#include "core/factor/encode.h"
#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

class EncodeTest : public QObject {
    Q_OBJECT

    EmbeddingPtr text_ = makePlantedVectors(300, 24, 1);
    EmbeddingPtr image_ = makePlantedVectors(300, 10, 2);

private slots:
    void givesTrainingWordsTheirCodesAgain() {
        const FitView view{text_, "text", Normalization::Columns};
        const Model model = fit({&view, 1}, fitOptions(12, 0.07)).model;

        // These few have another mean, which must not be used.
        const std::vector<std::size_t> rows{250, 3, 77};
        const EncodeInput few{std::make_shared<const Embedding>(text_->selectRows(rows)), "few", {}};
        const Model encoded = encode(model, {&few, 1}).model;
        QCOMPARE(encoded.getLambda(), 0.07);
        std::vector<float> first(12);
        std::vector<float> again(12);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            model.codes->copyRow(rows[i], first);
            encoded.codes->copyRow(i, again);
            for (std::size_t j = 0; j < first.size(); ++j)
                VERIFY_NEAR(again[j], first[j], 1e-3);
        }
    }

    void codesWordsFromOneViewOfAJointModel() {
        const std::vector<FitView> views{{text_, "text"}, {image_, "image", Normalization::Unit, 2}};
        const Model model = fit(views, fitOptions(12, 0.05)).model;
        const EncodeInput fresh{makePlantedVectors(40, 10, 2, 1000), "new images", {}};
        const Model encoded = encode(model, {&fresh, 1}).model;
        QCOMPARE(encoded.codes->words()[0], "w1000");
        const Audit found = auditModel(encoded, {nullptr, fresh.vectors});
        QVERIFY(found.worstKktViolation < 1e-4);
        VERIFY_NEAR(encoded.objective, found.objective, 1e-5);
    }

    void refusesVectorsThatFitNoViewOrSeveral() {
        const std::vector<FitView> views{{text_, "first"}, {makePlantedVectors(300, 24, 3), "second"}};
        const Model model = fit(views, fitOptions(4, 0.1)).model;
        const auto errorFor = [&](const EncodeInput& input) {
            return captureError([&] { encode(model, {&input, 1}); });
        };
        VERIFY_CONTAINS(errorFor({image_, "new", {}}), "new: its vectors have 10 columns, but");
        VERIFY_CONTAINS(errorFor({text_, "new", {}}), "say which view");
        QCOMPARE(errorFor({text_, "new", 1}), "no error");
    }
};

SPARSELENS_TEST(EncodeTest)
#include "encode_test.moc"
