#include "core/data/alignment.h"
#include "tests/support/test.h"

#include <map>
#include <rapidcheck.h>

using namespace sparselens;
using namespace sparselens::test;

class AlignmentTest : public QObject {
    Q_OBJECT

    /// Each aligned word with its row in each lexicon, when the lexicons are passed in the given order.
    static std::map<std::string, std::vector<std::uint32_t>>
    alignInOrder(const std::vector<Lexicon>& lexicons, const std::vector<std::size_t>& order, Coverage coverage) {
        std::vector<const Lexicon*> ordered;
        for (const std::size_t index : order)
            ordered.push_back(&lexicons[index]);
        const Alignment alignment = alignLexicons(ordered, std::vector<std::string>(order.size()), coverage);
        std::map<std::string, std::vector<std::uint32_t>> rows;
        for (std::size_t word = 0; word < alignment.words.size(); ++word) {
            std::vector<std::uint32_t>& entry = rows[std::string(alignment.words[word])];
            entry.resize(order.size());
            for (std::size_t k = 0; k < order.size(); ++k)
                entry[order[k]] = alignment.rows[k][word];
        }
        return rows;
    }

private slots:
    void matchesCapitalizedWithLowerCaseWords() {
        const std::vector<Lexicon> lexicons{{"dog", "cat", "owl"}, {"Cat", "Dog"}};
        std::map<std::string, std::vector<std::uint32_t>> expected{{"Dog", {0, 1}}, {"Cat", {1, 0}}};
        QVERIFY(alignInOrder(lexicons, {0, 1}, Coverage::Shared) == expected);
        expected["owl"] = {2, Alignment::absent};
        QVERIFY(alignInOrder(lexicons, {0, 1}, Coverage::Union) == expected);
    }

    void isIndependentOfLexiconOrder() {
        QVERIFY(rc::check([] {
            std::vector<Lexicon> lexicons(3, Lexicon{"shared"});
            for (Lexicon& words : lexicons) {
                for (int count = *rc::gen::inRange(0, 6); count > 0; --count)
                    words.append(*rc::gen::element<std::string>("ab", "Ab", "AB", "é", "É", "c"));
            }
            const Coverage coverage = *rc::gen::element(Coverage::Shared, Coverage::Union);
            std::vector<std::size_t> order{0, 1, 2};
            const auto expected = alignInOrder(lexicons, order, coverage);
            while (std::ranges::next_permutation(order).found)
                RC_ASSERT(alignInOrder(lexicons, order, coverage) == expected);
            // A union loses no word of any lexicon.
            for (std::size_t k = 0; coverage == Coverage::Union && k < lexicons.size(); ++k) {
                for (std::size_t row = 0; row < lexicons[k].size(); ++row) {
                    const auto hasRow = [&](const auto& entry) {
                        return entry.second[k] == lexicons[k].findExactly(lexicons[k][row]);
                    };
                    RC_ASSERT(std::ranges::any_of(expected, hasRow));
                }
            }
        }));
    }
};

SPARSELENS_TEST(AlignmentTest)
#include "alignment_test.moc"
