#include "core/eval/candidate.h"
#include "core/project/earlier_readings.h"
#include "core/steps/attach/attach_step.h"
#include "core/steps/concat/concat_step.h"
#include "core/steps/normalize/normalize_step.h"
#include "core/steps/pool/pool_step.h"
#include "core/steps/restrict/restrict_step.h"
#include "core/steps/svd/svd_step.h"
#include "tests/core/io/reading.h"
#include "tests/core/project/sample_project.h"

using namespace sparselens;
using namespace sparselens::test;

class MetadataStepsTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory directory_;

private slots:
    void followsRowsThroughStepsAndReopening() {
        const auto table =
            directory_.write("rows.csv", "text,kind,n,image,0,1,2\n\"a\nb\",x,1,\"data:image/"
                                         "png;base64,iVBORw==\",1.5,0,2\nc,y,2,,0,1,3\nc,y,4,,2,2,0.5\nd,x,,,1,3,1\n");
        const QString all = "image:picture=PNG,,,|kind:category=x,y,y,x|n:number=1,2,4,";
        std::map<ItemId, QString> expected;
        {
            Project project(directory_.getPath("untitled"));
            const ItemId loaded = addAndRun(project, "rows", loadStep({table}));
            for (const Step& step : {makeSmallFit(), makeNormalizeStep(Normalization::Unit), makeSvdStep(2, {})})
                expected[addAndRun(project, "derived", step, {loaded})] = all;
            expected[addAndRun(project, "joined", makeConcatStep(std::vector<ViewSettings>(2)), {loaded, loaded})] =
                all;
            expected[addAndRun(project, "restricted", makeRestrictStep({.where = "kind=y"}), {loaded})] =
                "image:picture=,|kind:category=y,y|n:number=2,4";
            expected[addAndRun(project, "pooled", makePoolStep({.column = "kind"}), {loaded})] =
                "text:text=,c|image:picture=PNG,|n:number=1,3";
            const ItemId attached =
                addAndRun(project, "attached", makeAttachStep({directory_.write("more.csv", "text,m\nd,7\nc,8\n")}),
                          {expected.begin()->first});
            expected[attached] = all + "|m:number=,8,8,7";
            QVERIFY(project.getResult(attached)->model);
            project.saveAs(directory_.getPath("saved.slens"));
        }
        Project project(directory_.getPath("saved.slens"), {});
        for (const auto& [id, metadata] : expected)
            QCOMPARE(formatMetadata(*project.getResult(id)->vectors), metadata);
        QCOMPARE(project.getResult(expected.begin()->first)->vectors->words()[0], "a\nb");
    }

    void findsHowAnEarlierReleaseReadATable() {
        for (const auto& [table, stored] : {std::pair{"word,n,emb_0,emb_1\na,7,1.5,2\nb,8,3,4\n", "a=7,1.5,2|b=8,3,4"},
                                            {"question,answer,x,y\na,c,1.5,2\nb,d,3,4\n", "a=1.5,2|b=3,4"},
                                            {"text,x,y\na,1.5,2\nb,3,4\na,5,6\n", "a=1.5,2|b=3,4"},
                                            {",word,0,1\n0,a,1.5,2.5\n", "word=0,1|a=1.5,2.5"},
                                            {"3 7 1\n9 2 4\n5 5 6\n", "3=7,1|9=2,4|5=5,6"}}) {
            const LoadSettings settings{directory_.write("table.txt", table)};
            QStringList readings;
            for (const ReadOptions& options :
                 listEarlierReadings(settings, QString(stored).section('|', 0, 0).count(',') + 1, {}))
                captureError([&] { readings << formatVectors(*readVectors(settings.path, options).vectors); });
            QVERIFY2(readings.contains(stored), table);
        }
    }

    void evaluatesRepeatedTextsByTheirMean() {
        const std::array candidates{
            Candidate{"texts", readBytes("text,0,1\na,1.5,0\nb,0,1\na,0.5,2\nc,1,1\n").vectors}};
        const Lexicon words{"a"};
        const DoubleMatrix rows = selectNormalizedVectors(candidates[0], words, findCoveredIndices(candidates, words));
        QVERIFY(rows.values == std::vector({1.0, 1.0}));
    }
};

SPARSELENS_TEST(MetadataStepsTest)
#include "metadata_steps_test.moc"
