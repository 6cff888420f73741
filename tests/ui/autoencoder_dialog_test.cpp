#include "tests/support/test.h"
#include "tests/ui/driver.h"

using namespace sparselens;
using namespace sparselens::test;

class AutoencoderDialogTest : public QObject {
    Q_OBJECT

private slots:
    void encodesWithAnOpenedOrSelectedCheckpoint() {
        const std::filesystem::path fixtures = getFixturePath("fixtures/autoencoders");
        Driver::resetHome();
        Driver user({fixtures / "rows.txt"});
        const auto encodeAndCountDimensions = [&] {
            user.click("Encode");
            user.waitUntilIdle();
            const Item& item = user.getWorkspace().getCatalogue().rbegin()->second;
            return item.isModel() ? item.metadata->dimensions : 0;
        };
        user.window.getWorkbench().openPath(fixtures / "sparsify-topk");
        QCOMPARE(encodeAndCountDimensions(), 400U);

        user.trigger("autoencoder");
        user.choose(fixtures / "gemma-scope/params.npz");
        QCOMPARE(encodeAndCountDimensions(), 24U);
    }
};

SPARSELENS_TEST(AutoencoderDialogTest)
#include "autoencoder_dialog_test.moc"
