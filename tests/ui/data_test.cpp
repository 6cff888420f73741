#include "core/io/read_vectors.h"
#include "tests/support/test.h"
#include "tests/ui/driver.h"
#include "ui/features/data/data_sets_dialog.h"
#include "ui/shell/datasets/download.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QComboBox>
#include <QCryptographicHash>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableWidget>
#include <QTcpServer>
#include <QTcpSocket>

using namespace sparselens;
using namespace sparselens::test;

class DataTest : public QObject {
    Q_OBJECT

    static void finish(Driver& user, const QString& button) {
        user.waitUntilIdle();
        user.click(button);
        user.waitUntilIdle();
    }
    static const Item& getNewestItem(Driver& user) { return user.getWorkspace().getCatalogue().rbegin()->second; }

    [[nodiscard]] std::string getUrl(const std::string& path) const {
        return "http://127.0.0.1:" + std::to_string(server_.serverPort()) + path;
    }

    [[nodiscard]] DataSet makeToySet(const std::string& path) const {
        const std::string sum = QCryptographicHash::hash(content_, QCryptographicHash::Sha256).toHex().toStdString();
        return {"toy",
                "vectors",
                "Toy vectors",
                "Made for this test",
                "<b>None</b>",
                "",
                "",
                {{"v.txt", getUrl(path), std::uint64_t(content_.size()), sum}}};
    }

    const QByteArray content_ = "a 1 2\nb 3 4\n";
    QTcpServer server_;
    int requests_ = 0;

    static bool isImportEnabled() {
        return QApplication::activeModalWidget()
            ->findChild<QDialogButtonBox*>()
            ->button(QDialogButtonBox::Ok)
            ->isEnabled();
    }

private slots:
    void initTestCase() {
        qputenv("no_proxy", "127.0.0.1");
        QVERIFY(server_.listen(QHostAddress::LocalHost));
        connect(&server_, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = server_.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
                ++requests_;
                const QByteArray ok = "200 OK\r\nContent-Length: 12\r\n\r\n";
                const QMap<QByteArray, QByteArray> replies{
                    {"/toy/v.txt", ok + content_},
                    {"/moved", "302 Found\r\nLocation: /toy/v.txt\r\nContent-Length: 3\r\n\r\nbye"},
                    {"/changed", ok + content_.toUpper()},
                    {"/short", ok + "a 1"}};
                const QByteArray path = socket->readAll().split(' ').value(1);
                if (path == "/silent")
                    return;
                socket->write("HTTP/1.0 " + replies.value(path, "404 Not Found\r\n\r\n"));
                socket->disconnectFromHost();
            });
        });
    }
    void init() { Driver::resetHome(); }

    void downloadsChecksAndCaches() {
        const TemporaryDirectory cache;
        for (const auto& [path, cause] :
             {std::pair{"/changed", "SHA-256"}, {"/short", "cannot be downloaded"}, {"/gone", "Not Found"}}) {
            VERIFY_CONTAINS(captureError([&, from = path] { fetchDataSet(makeToySet(from), cache.getPath()); }), cause);
            QVERIFY(std::filesystem::is_empty(cache.getPath("toy")));
        }
        QCOMPARE(readFileContents(fetchDataSet(makeToySet("/moved"), cache.getPath()) / "v.txt"),
                 content_.toStdString());
        const int before = requests_;
        fetchDataSet(makeToySet("/gone"), cache.getPath());
        QCOMPARE(requests_, before);
        cache.write("toy/v.txt", "a 1 2\nb 3 5\n");
        QCOMPARE(readFileContents(fetchDataSet(makeToySet("/gone"), cache.getPath(), getUrl("")) / "v.txt"),
                 content_.toStdString());
    }

    void stopsWaitingForASilentServer() {
        const TemporaryDirectory cache;
        std::stop_source source;
        QTimer::singleShot(100, this, [&] { source.request_stop(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fetchDataSet(makeToySet("/silent"), cache.getPath(), {}, {source.get_token(), {}}));
    }

    void theCataloguesChecksumsAreThoseOfThePublishedFiles() {
        REQUIRE_REAL_DATA();
        const TemporaryDirectory cache;
        for (const DataSet& set : getCatalogue()) {
            if (set.files.empty())
                continue;
            const auto directory = fetchDataSet(set, cache.getPath(), getRealDataPath("").string());
            QVERIFY(set.isCached(cache.getPath()));
            ReadOptions options;
            options.labels = directory / set.labels;
            QVERIFY(set.kind != "vectors" ||
                    readVectors(directory / set.files[0].name, options).vectors->words().find("apple"));
        }
    }

    void fetchesAndOpensADataSet() {
        const TemporaryDirectory temporaryDirectory;
        Driver user({temporaryDirectory.write("own.txt", "x 1\n")});
        present(new DataSetsDialog(&user.window, user.getWorkspace(), {makeToySet("/toy/v.txt")}));
        VERIFY_CONTAINS(user.getVisibleText(), "Terms: <b>None</b>");
        user.click("Take from a Directory…");
        user.choose(temporaryDirectory.getPath());
        VERIFY_CONTAINS(user.getVisibleText(), "no file named \"v.txt\"");
        finish(user, "Download");
        finish(user, "Open Vectors");
        QCOMPARE(getNewestItem(user).name, "toy");
        QCOMPARE(getNewestItem(user).metadata->words, 2U);
    }

    void previewsCorrectsAndImports() {
        const TemporaryDirectory temporaryDirectory;
        Driver user({temporaryDirectory.write("bare.csv", "0,5;1\n1,5;2\n2,5;3\n")});
        VERIFY_CONTAINS(user.getVisibleText(), "3 rows × 2 dimensions");
        VERIFY_CONTAINS(user.getVisibleText(), "decimal commas");
        user.find<QLineEdit>("Row labels")->setText(toDisplayPath(temporaryDirectory.write("labels", "<b>a\nb\nb\n")));
        user.waitUntilIdle();
        QCOMPARE(user.find<QTableWidget>("First rows")->item(1, 0)->text(), "<b>a");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("Warnings")->toPlainText(), "row 3: \"b\" repeats row 2");
        finish(user, "Import");
        QCOMPARE(getNewestItem(user).metadata->words, 3U);

        user.trigger("pool");
        finish(user, "Create");
        QCOMPARE(getNewestItem(user).name, "bare, mean");
        user.trigger("export-vectors");
        user.click("Export…");
        user.choose(temporaryDirectory.getPath("out.txt"));
        QCOMPARE(readFileContents(temporaryDirectory.getPath("out.txt")), "<b>a 0.5 1\nb 2 2.5\n");
    }

    void assignsRolesByClick() {
        const TemporaryDirectory temporaryDirectory;
        Driver user({temporaryDirectory.write("two.csv", "question,answer,t0,t1,i0,i1\na,c,1,2,3,4.5\nb,d,5,6,7,8\n")});
        for (const auto& [column, role] : {std::pair{"i0 … i1", "Vector"}, {"answer", "Label"}}) {
            QVERIFY(!isImportEnabled());
            VERIFY_CONTAINS(user.find<QPlainTextEdit>("Warnings")->toPlainText(),
                            QString("choose with “%1”").arg(role));
            user.find<QComboBox>(QString("Role of ") + column)->setCurrentText(role);
            user.waitUntilIdle();
        }
        finish(user, "Import");
        QCOMPARE(getNewestItem(user).metadata->dimensions, 2U);
        QCOMPARE(getNewestItem(user).metadata->report["metadata_columns"].dump(), R"(["question","t0","t1"])");

        user.trigger("pool");
        user.find<QComboBox>("One vector for each")->setCurrentText("question");
        finish(user, "Create");
        QCOMPARE(getNewestItem(user).name, "two, mean by question");
    }

    void asksWhichPartToRead() {
        Driver user({getFixturePath("core/io/files/several.zip")});
        QVERIFY(!isImportEnabled());
        auto* part = user.find<QComboBox>("Part of the file");
        for (const char* member : {"several.npz", "several.npz/second"}) {
            part->setCurrentIndex(part->findData(member));
            user.waitUntilIdle();
        }
        finish(user, "Import");
        QCOMPARE(getNewestItem(user).name, "second");
    }

    void derivesSpacesAndOffersThemAgain() {
        const TemporaryDirectory temporaryDirectory;
        Driver user({temporaryDirectory.write("one.txt", "a 1 2\nb 3 1\nc 0 2\n"),
                     temporaryDirectory.write("two.txt", "c 1 5\nb 4 2\nz 1 0\n")});
        user.trigger("concat");
        user.waitUntilIdle();
        VERIFY_CONTAINS(user.getVisibleText(), "two loses 1 word, such as \"z\"");
        user.type("Alpha", "1.5");
        finish(user, "Create");
        VERIFY_CONTAINS(user.getVisibleText(), "Alpha must be from 0 to 1");
        user.type("Alpha", "0.3");
        finish(user, "Create");
        QCOMPARE(getNewestItem(user).metadata->dimensions, 4U);
        user.window.getWorkbench().getKind(getNewestItem(user)).runAgain(getNewestItem(user));
        QCOMPARE(user.find<QLineEdit>("Alpha")->text(), "0.3");
        finish(user, "Cancel");

        for (const char* kind : {"intersect", "normalize", "svd"}) {
            user.trigger(kind);
            finish(user, "Create");
            QCOMPARE(getNewestItem(user).step.kind, kind);
        }
        user.trigger("restrict");
        user.find<QLineEdit>("Word list")->setText(toDisplayPath(temporaryDirectory.write("list", "b\n")));
        finish(user, "Create");
        QCOMPARE(getNewestItem(user).metadata->words, 1U);
    }
};

SPARSELENS_TEST(DataTest)
#include "data_test.moc"
