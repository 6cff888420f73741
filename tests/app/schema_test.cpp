#include "core/steps/concat/concat_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/registry.h"
#include "tests/app/program.h"

#include <set>

using namespace sparselens;
using namespace sparselens::test;

/// The parameters of every kind of step.
class SchemaTest : public QObject {
    Q_OBJECT

    /// Calls `check` with each parameter that users can specify.
    static void forEachParameter(const std::function<void(const StepDescriptor&, const Parameter&)>& check) {
        for (const StepDescriptor* kind : listStepKinds()) {
            for (const Parameter& parameter : kind->parameters) {
                if (!parameter.isInternal)
                    check(*kind, parameter);
            }
        }
    }

    static std::vector<std::string> listValidValues(const Parameter& parameter) {
        std::vector<std::string> values(parameter.choices.begin(), parameter.choices.end());
        for (const std::optional<double> bound : {parameter.min, parameter.max}) {
            if (bound)
                values.push_back(parameter.type == ParameterType::Count ? std::to_string(std::uint64_t(*bound))
                                                                        : formatValue(*bound));
        }
        return values;
    }

    static std::vector<std::string> listInvalidValues(const Parameter& parameter) {
        std::vector<std::string> values;
        if (!parameter.choices.empty() || parameter.type == ParameterType::Count ||
            parameter.type == ParameterType::Number)
            values.emplace_back("nan");
        if (parameter.min)
            values.push_back(std::to_string(std::int64_t(*parameter.min) - 1));
        if (parameter.max)
            values.push_back(std::to_string(std::int64_t(*parameter.max) + 1));
        return values;
    }

private slots:
    void hasUniqueNames() {
        std::set<std::string> names;
        forEachParameter([&](const StepDescriptor& kind, const Parameter& parameter) {
            QVERIFY2(names.insert(std::string(kind.name) + ' ' + parameter.key).second, parameter.key.c_str());
            QVERIFY2(!parameter.help.empty(), parameter.key.c_str());
        });
        QVERIFY(names.contains("fit dimensions"));
    }

    void acceptsBoundsAndChoices() {
        forEachParameter([](const StepDescriptor&, const Parameter& parameter) {
            for (const std::string& value : listValidValues(parameter))
                QCOMPARE(captureError([&] { std::ignore = parameter.parseValue(value); }), "no error");
        });
    }

    void refusesInvalidValuesByKey() {
        forEachParameter([](const StepDescriptor&, const Parameter& parameter) {
            for (const std::string& value : listInvalidValues(parameter))
                VERIFY_CONTAINS(captureError([&] { std::ignore = parameter.parseValue(value); }),
                                (parameter.key + " must be").c_str());
        });
    }

    void refusesInvalidValuesByOptionName() {
        forEachParameter([](const StepDescriptor& kind, const Parameter& parameter) {
            if (kind.command.empty() || kind.buildCustomCommand)
                return;
            for (const std::string& value : listInvalidValues(parameter)) {
                const ProgramRun run =
                    runCommandLine((std::string(kind.command) + ' ' + parameter.getOptionName() + '=' + value).c_str());
                VERIFY_CONTAINS(run.errors, parameter.getOptionName().c_str());
                VERIFY_CONTAINS(run.errors, value.c_str());
                QCOMPARE(run.status, 2);
            }
        });
    }

    void spellsSolverErrorsAsOptions() {
        VERIFY_CONTAINS(runCommandLine("fit x.txt -o m -p 2 --lambda 0").errors, "--lambda must be above 0");
        VERIFY_CONTAINS(runCommandLine("sweep x.txt -p 2 --lambda 0").errors, "--lambda must be above 0");
    }

    void spellsTreeErrorsAsOptions() {
        VERIFY_CONTAINS(runCommandLine("fit x.txt -o m -p 2 --lambda 0.1 --tree 4,x").errors, "--tree must be");
        VERIFY_CONTAINS(runCommandLine("hypernyms predict x.txt --train t --method sparse-pairs --tree 0").errors,
                        "--tree must be");
    }

    void refusesConcatWithTooFewParts() {
        const Input input{
            "text", runStep(loadKind.makeStep({{"path", getFixturePath("fixtures/release-0.1.0/text.txt")}}, 0), {})};
        QCOMPARE(captureError([&] { runStep(makeConcatStep({}), std::array{input, input}); }),
                 "parts requires one entry for each of 2 inputs, got 0");
    }

    /// To update the page, run `sparselens reference > docs/reference.md`.
    void matchesReferencePage() {
        QCOMPARE(runProgram({"reference"}).output.toStdString(),
                 readFileContents(getFixturePath("../docs/reference.md")));
    }
};

SPARSELENS_TEST(SchemaTest)
#include "schema_test.moc"
