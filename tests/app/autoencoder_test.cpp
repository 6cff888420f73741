#include "core/io/model_directory.h"
#include "core/project/project.h"
#include "core/steps/autoencoder/autoencoder_step.h"
#include "core/steps/encode/encode_step.h"
#include "core/steps/load/load_step.h"
#include "tests/app/program.h"

using namespace sparselens;
using namespace sparselens::test;

/// The fixtures are written by generate.py beside them, with the codes of each library's formulas.
class AutoencoderTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory temporaryDirectory_;
    const std::filesystem::path fixtures_ = getFixturePath("fixtures/autoencoders");
    const std::string rows_ = fixtures_ / "rows.txt";
    const std::string model_ = temporaryDirectory_.getPath("model");

    [[nodiscard]] ProgramRun encodeRows(const std::filesystem::path& checkpoint) const {
        return runProgram({"encode", checkpoint, rows_, "-o", model_, "--json"});
    }

    static void compareWithLibrary(const Model& model, const std::filesystem::path& checkpoint) {
        const Json expected = Json::parse(readFileContents(checkpoint / "expected.json"));
        const SparseMatrix& codes = *model.codes->getSparse();
        QCOMPARE(codes.values.size(), expected["codes"].size());
        for (std::size_t k = 0; k < codes.values.size(); ++k) {
            const Json& entry = expected["codes"][k];
            const std::size_t row = entry[0];
            QVERIFY(codes.offsets.at(row) <= k && k < codes.offsets.at(row + 1));
            QCOMPARE(codes.columns[k], entry[1].get<std::uint32_t>());
            VERIFY_NEAR(codes.values[k], entry[2].get<double>(), 1e-5);
        }
        VERIFY_NEAR(model.fvu.value() / expected["fvu"].get<double>(), 1, 1e-5);
    }

private slots:
    void givesTheCodesOfItsLibrary_data() {
        QTest::addColumn<int>("unused");
        for (const auto& entry : std::filesystem::directory_iterator(fixtures_)) {
            if (std::filesystem::exists(entry.path() / "expected.json"))
                QTest::newRow(entry.path().filename().c_str()) << 0;
        }
    }

    void givesTheCodesOfItsLibrary() {
        const std::filesystem::path checkpoint = fixtures_ / QTest::currentDataTag();
        const ProgramRun run = encodeRows(checkpoint);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        compareWithLibrary(readModel(model_), checkpoint);

        const std::string again = temporaryDirectory_.getPath("again");
        QCOMPARE(runProgram({"encode", model_, rows_, "-o", again, "--threads", "1"}).status, 0);
        QVERIFY(*readModel(again).codes->getSparse() == *readModel(model_).codes->getSparse());
    }

    void isAModelLikeAnyOther() {
        const std::filesystem::path weights = fixtures_ / "saelens-legacy-topk-layer-norm/sae_weights.safetensors";
        const Json report = encodeRows(weights).parseJson();
        QCOMPARE(report.at("active").get<int>(), 4);
        for (const std::string& source : {model_, weights.string()}) {
            const Json scores = runProgram({"eval", "reconstruction", source, rows_, "--json"}).parseJson();
            QCOMPARE(scores.at("fvu").get<double>(), report.at("fvu").get<double>());
            QCOMPARE(scores.at("l0").get<double>(), report.at("nonzeros_per_word").get<double>());
        }
        const std::string fitted = temporaryDirectory_.getPath("fitted");
        for (const std::vector<std::string>& command :
             {std::vector<std::string>{"fit", rows_, "-p", "5", "--lambda", "0.1", "-o", fitted},
              {"check", "match", model_, fitted},
              {"check", "health", model_, rows_},
              {"lattice", model_, "--top-k", "2"}}) {
            const ProgramRun run = runProgram(command);
            QVERIFY2(run.status == 0, qPrintable(run.errors));
        }
        VERIFY_CONTAINS(runProgram({"check", "stability", model_, rows_}).errors, "autoencoder");
        VERIFY_CONTAINS(runProgram({"info", weights.parent_path()}).errors, "sparse autoencoder");

        QCOMPARE(runProgram({"fit", rows_, "-p", "5", "--lambda", "0.1", "-o", model_}).status, 0);
        QVERIFY(!std::filesystem::exists(model_ + "/encoder.npy"));
    }

    void projectKeepsTheEncoder() {
        const std::filesystem::path checkpoint = temporaryDirectory_.getPath("moved");
        std::filesystem::copy(fixtures_ / "saelens-gated", checkpoint);
        const std::filesystem::path file = temporaryDirectory_.getPath("project.slens");
        std::array<ItemId, 2> modelAndRows{};
        {
            Project project;
            modelAndRows[1] = project.add("rows", loadStep({rows_}), {});
            project.run(modelAndRows[1]);
            modelAndRows[0] = project.add("codes", makeAutoencoderStep({checkpoint}), std::span(modelAndRows).last(1));
            project.run(modelAndRows[0]);
            project.saveAs(file);
        }
        std::filesystem::remove_all(checkpoint);
        Project project(file, {});
        const ItemId again = project.add("again", makeEncodeStep(), modelAndRows);
        project.run(again);
        compareWithLibrary(*project.getResult(again, {})->model, fixtures_ / "saelens-gated");
    }

    void refusesWrongWidthAndDamagedEncoder() {
        const std::string narrow = temporaryDirectory_.write("narrow.txt", "a 0.5 1.5\nb 2.5 0.1\n");
        VERIFY_CONTAINS(runProgram({"encode", fixtures_ / "gemma-scope", narrow, "-o", model_}).errors,
                        "have 2 dimensions, but the model needs 6");
        QCOMPARE(encodeRows(fixtures_ / "gemma-scope").status, 0);
        std::string bytes = readFileContents(model_ + "/encoder.npy");
        bytes[bytes.size() - 4] ^= 1;
        temporaryDirectory_.write("model/encoder.npy", bytes);
        VERIFY_CONTAINS(runProgram({"info", model_}).errors, "encoder.npy: it does not match its checksum");
    }

    void refusesUnsupportedVariants() {
        for (const auto& [config, patch, expected] : std::vector<std::array<const char*, 3>>{
                 {"saelens-standard/cfg.json", R"({"architecture": "transcoder"})", "transcoder"},
                 {"saelens-standard/cfg.json", R"({"activation_fn_str": "tanh-relu"})", "tanh-relu"},
                 {"saelens-standard/cfg.json", R"({"normalize_activations": true})", "expected_average_only_in"},
                 {"saelens-standard/cfg.json", R"({"d_in": 7})", "it is 7, but the weights have 6"},
                 {"saelens-standard/cfg.json", R"({"architecture": "jumprelu"})", "has no tensor"},
                 {"saelens-standard/cfg.json", R"({"architecture": "topk", "k": 25})", "k must be from 1 to the 24"},
                 {"saelens-standard/cfg.json", R"({"architecture": "topk", "k": -1})", "expected a count, got -1"},
                 {"saelens-jumprelu-constant-norm/cfg.json", R"({"architecture": "standard"})", "threshold"},
                 {"sparsify-topk/cfg.json", R"({"transcode": true})", "transcoders are not supported"},
                 {"sparsify-topk/cfg.json", R"({"skip_connection": true})", "skip connections are not supported"},
                 {"sparsify-topk/cfg.json", R"({"d_in": null})", "put its cfg.json"},
                 {"sparsify-groupmax/cfg.json", R"({"k": 3})", "divides the 400 latents"},
                 {"gemma-scope-2/config.json", R"({"hf_hook_point_in": "a", "hf_hook_point_out": "b"})", "transcoders"},
                 {"dictionary-learning-BatchTopKSAE/config.json", R"({"trainer": null})", "trainer.dict_class"},
                 {"dictionary-learning-AutoEncoderTopK/config.json", R"({"trainer": {"k": 5}})", "weights have 4"}}) {
            const TemporaryDirectory copy;
            const std::filesystem::path original = fixtures_ / config;
            std::filesystem::copy(original.parent_path(), copy.getPath());
            Json edited = Json::parse(readFileContents(original));
            edited.merge_patch(Json::parse(patch));
            copy.write(original.filename(), edited.dump());
            VERIFY_CONTAINS(encodeRows(copy.getPath()).errors, expected);
        }
    }
};

SPARSELENS_TEST(AutoencoderTest)
#include "autoencoder_test.moc"
