#include "core/steps/common/input_identity.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

namespace sparselens {

struct SampleReport : ModelsReport {
    double f1ByClass = 0;
    std::size_t pAt15 = 0;
    std::optional<int> omitted;
    Nullable<int> nullable;
    std::optional<Nullable<int>> both;
    std::vector<std::optional<double>> values;
};
SPARSELENS_DERIVED_JSON_FIELDS(SampleReport, ModelsReport, f1ByClass, pAt15, omitted, nullable, both, values)

} // namespace sparselens

class JsonFieldsTest : public QObject {
    Q_OBJECT

private slots:
    void omitsUnsetOptionalFields() {
        QCOMPARE(Json(SampleReport()).dump(),
                 R"({"f1_by_class":0.0,"models":[],"nullable":null,"p_at_15":0,"values":[]})");
    }

    void roundTripsValuesAndNulls() {
        for (
            const std::string text :
            {R"({"both":null,"f1_by_class":null,"models":["a"],"nullable":null,"p_at_15":1,"values":[null,0.5]})",
             R"({"both":4,"colors":[2],"f1_by_class":0.5,"models":["a"],"nullable":3,"omitted":2,"p_at_15":1,"values":[]})"})
            QCOMPARE(Json(Json::parse(text).get<SampleReport>()).dump(), text);
    }

    void rejectsMissingRequiredField() {
        Json json = SampleReport();
        json.erase("p_at_15");
        QVERIFY_THROWS_EXCEPTION(Json::out_of_range, std::ignore = json.get<SampleReport>());
    }
};

SPARSELENS_TEST(JsonFieldsTest)
#include "json_fields_test.moc"
