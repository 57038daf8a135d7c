#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"

#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

class DataWindowTest : public QObject {
    Q_OBJECT

    static QString cell(const Desk& desk, const QString& table, int row, int column)
    {
        return desk.find<QTableView>(table)->model()->index(row, column).data().toString();
    }

    static void drop(const Desk& desk, const Path& file, QWidget* on, QPoint point)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(qt(file))});
        const QPoint at = on->mapTo(desk.window.get(), point);
        QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent release(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(desk.window->windowHandle(), &enter);
        QApplication::sendEvent(desk.window->windowHandle(), &release);
        QCOMPARE(release.dropAction(), Qt::CopyAction);
        QTRY_VERIFY(desk.front() != desk.window.get());
        desk.settle();
    }

    static void enter(const Desk& desk, const std::string& line)
    {
        desk.engine->enter(line);
        desk.settle();
    }

private Q_SLOTS:
    void aFileIsPreviewedImportedAndExported()
    {
        Desk desk;
        desk.open();
        desk.folder.write("a.csv", "user;note\n007;<script>x</script>\n");
        desk.choose("Import records");
        desk.pickFile(desk.folder / "a.csv");
        QTRY_COMPARE(cell(desk, "Preview", 0, 2), "{\"user\":\"007\",\"note\":\"<script>x</script>\"}");
        QTest::keyClick(desk.find<QComboBox>("Key"), Qt::Key_Down);
        QTRY_COMPARE(cell(desk, "Preview", 0, 1), "007");
        QCOMPARE(desk.window->model().partition().highWatermark, 0);
        desk.click("Import");
        QTRY_COMPARE(desk.banner(),
                     "Imported 1 record into orders from a.csv: CSV with the header user | note, between semicolons");

        desk.choose("Export as JSON Lines");
        desk.pickFile(desk.folder / "out.jsonl");
        QTRY_VERIFY(desk.banner().startsWith("Exported 1 record"));
        COMPARE_TEXT(desk.folder.read("out.jsonl"), desk.folder.read("data/orders/log.jsonl"));
    }

    void theDialogAsksWhichLineIsTheHeader()
    {
        Desk desk;
        desk.open();
        desk.folder.write("a.csv", "Orders,March,\nBy,Ann,\ncustomer,qty,amount\nAda,1,2.5\n");
        desk.choose("Import records");
        desk.pickFile(desk.folder / "a.csv");
        QTRY_VERIFY(desk.find<QLabel>("Verdict")->text().endsWith("Say which, with Header line, below."));
        QVERIFY(!desk.find<QPushButton>("Import")->isEnabled());
        for (int line = 1; line <= 3; ++line)
            QTest::keyClick(desk.find<QComboBox>("Header line"), Qt::Key_Down);
        QTRY_COMPARE(cell(desk, "Preview", 0, 2), "{\"customer\":\"Ada\",\"qty\":1,\"amount\":2.5}");
        desk.click("Import");
        QTRY_VERIFY(desk.banner().startsWith("Imported 1 record"));
    }

    void aDropGoesToTheTopicUnderIt()
    {
        Desk desk;
        desk.open();
        enter(desk, "create zoo");
        desk.window->model().selectTopic("orders");
        desk.folder.write("my pets.jsonl", "1\n{oops}\n");
        auto* list = desk.find<QListView>("Topics");
        drop(desk, desk.folder / "my pets.jsonl", list->viewport(),
             list->visualRect(list->model()->index(1, 0)).center());
        QCOMPARE(desk.find<QLineEdit>("Into topic")->text(), "zoo");
        VERIFY_CONTAINS(desk.find<QLabel>("Verdict")->text().toStdString(), "Line 2: It is not valid JSON");
        QVERIFY(!desk.find<QPushButton>("Import")->isEnabled());
        desk.click("Cancel");

        desk.folder.write("my pets.jsonl", "1\n2\n");
        drop(desk, desk.folder / "my pets.jsonl", list->viewport(), {20, 120});
        desk.click("Import");
        QTRY_COMPARE(desk.window->model().topicName(), "my-pets");
    }

    void aMatchIsBroughtOnStageAndItsMarkupStaysText()
    {
        Desk desk;
        desk.open();
        for (const char* line :
             {"create p partitions=3", "produce p partition=2 count=500",
              "produce p partition=2 \"<script>alert(1)</script>\"", "produce p partition=2 count=500"})
            enter(desk, line);
        desk.choose("Find records");
        desk.type("Text to find", "<SCRIPT");
        desk.click("Find or stop");
        QTRY_COMPARE(desk.find<QLabel>("Found")->text(), "p: 1 match in 1,001 records");
        QCOMPARE(cell(desk, "Matches", 0, 1), "\"<script>alert(1)</script>\"");
        auto* table = desk.find<QTableView>("Matches");
        QVERIFY(table->model()->index(0, 1).data(Qt::ToolTipRole).toString().contains("&lt;script&gt;"));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {10, 10});
        QTRY_VERIFY(desk.shown().topic->selected && desk.shown().topic->strip.covered.contains(500));
        desk.settle();
        QCOMPARE(desk.shown().topic->partition, 2);
        QCOMPARE(desk.shown().topic->selected->offset, 500);
        const auto panes = desk.window->findChildren<QPlainTextEdit*>();
        QVERIFY(std::ranges::any_of(panes, [](const QPlainTextEdit* it) {
            return it->isVisible() && it->toPlainText().contains("<script>alert(1)</script>");
        }));
        QCOMPARE(desk.clipped(), QStringList());
    }

    void theProducerHasThreeStreams()
    {
        Desk desk;
        desk.open();
        for (const char* stream : {"Page clicks", "Sensor readings", "Orders"}) {
            desk.choose(stream);
            desk.click("Produce");
        }
        const auto lines = splitAt(desk.folder.read("data/orders/log.jsonl"), '\n');
        VERIFY_CONTAINS(lines.at(0), "\"page\":");
        VERIFY_CONTAINS(lines.at(1), "\"temp\":");
        VERIFY_CONTAINS(lines.at(2), "\"amount\":");
    }
};

MINIKAFKA_SUITE(DataWindowTest)
#include "data_window_test.moc"
