#include "core/base/text.h"
#include "tests/support/test.h"

using namespace sparselens;

class DisplayTextTest : public QObject {
    Q_OBJECT
    static constexpr std::array plainTargets{DisplayTarget::Document, DisplayTarget::Terminal,
                                             DisplayTarget::TerminalLine};

private slots:
    void replacesControlCharactersAndNoncharacters() {
        for (const DisplayTarget target : plainTargets) {
            for (const char* unsafe : {"\x01", "\x1b", "\x7f", "\u0080", "\u009b", "\u009f", "\ufdd0", "\ufffe",
                                       "\uffff", "\U0010ffff", "\x9b", "\xe2\x82"})
                QCOMPARE(sanitizeForDisplay(std::string("x") + unsafe + "y", target), "x\ufffdy");
            QCOMPARE(sanitizeForDisplay(std::string_view("x\0y", 3), target), "x\ufffdy");
        }
    }

    void preservesPrintableText() {
        const std::string text = "a~ \u00a0é λ 犬 \u05d0\u200f \U0001f469\u200d\U0001f52c";
        for (const DisplayTarget target : plainTargets)
            QCOMPARE(sanitizeForDisplay(text, target), text);
        QCOMPARE(sanitizeForDisplay(text, DisplayTarget::TerminalJson), text);
    }

    void handlesLineBreaksAndBidiControlsByTarget() {
        const std::string text = "a\tb\nc\rd\u202ee\u202c";
        QCOMPARE(sanitizeForDisplay(text, DisplayTarget::Document), "a b c d\u202ee\u202c");
        QCOMPARE(sanitizeForDisplay(text, DisplayTarget::Terminal), "a\tb\nc\ufffdd\ufffde\ufffd");
        QCOMPARE(sanitizeForDisplay(text, DisplayTarget::TerminalLine), "a b c d\ufffde\ufffd");
    }

    void escapesJsonWithSurrogatePairs() {
        QCOMPARE(sanitizeForDisplay("[\n\"\x7f\u009b\U0001fffe\"]", DisplayTarget::TerminalJson),
                 "[\n\"\\u007f\\u009b\\ud83f\\udffe\"]");
    }
};

SPARSELENS_TEST(DisplayTextTest)
#include "display_text_test.moc"
