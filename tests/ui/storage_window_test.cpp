#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/stage/strip/cell_text.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace minikafka::ui;

/// A class looks inside a topic of segments.
class StorageWindowTest : public QObject {
    Q_OBJECT

private:
    static void enter(const Desk& desk, const QString& lines)
    {
        desk.press({"Ctrl+J"});
        for (const QString& line : lines.split("; ")) {
            desk.type("Console", line);
            desk.press({"Return"});
        }
        desk.press({"Esc"});
    }
    static void select(const Desk& desk, Offset offset)
    {
        QTest::mouseClick(&desk.stage(), Qt::LeftButton, {},
                          desk.stage().scene().strip.cellsRect({offset, offset + 1}).center().toPoint());
        desk.settle();
    }
    /// The chosen row is in brackets.
    static QString rows(const Desk& desk, const QString& name)
    {
        const auto* list = desk.find<QListWidget>(name);
        QStringList texts;
        for (int row = 0; row < list->count(); ++row) {
            const QString text = list->item(row)->text().simplified().replace(QString(18, '0'), "…");
            texts << (list->item(row)->data(Qt::AccessibleDescriptionRole) == "chosen" ? "[" + text + "]" : text);
        }
        return texts.join(", ");
    }
    static const TopicSnapshot& topic(const Desk& desk) { return *desk.shown().topic; }

private Q_SLOTS:
    void aNewTopicMayHaveSegments()
    {
        Desk desk;
        desk.open();
        desk.click("New topic");
        desk.type("New topic", "clicks");
        desk.click("Segments");
        desk.type("retention.ms", "soon");
        desk.click("Create");
        VERIFY_CONTAINS(desk.find<QLabel>("Problem")->text().toStdString(), "retention.ms must be");
        desk.type("retention.ms", "60000");
        desk.click("Create");
        QCOMPARE(topic(desk).info.settings, (TopicSettings{{"retention.ms", "60000"}, {"segment.bytes", "400"}}));

        desk.click("Settings");
        desk.find<QLineEdit>("retention.ms")->clear();
        desk.find<QComboBox>("cleanup.policy")->setCurrentText("compact");
        QCOMPARE(desk.clipped().join(", "), "");
        desk.click("Apply");
        QCOMPARE(topic(desk).info.settings, (TopicSettings{{"cleanup.policy", "compact"}, {"segment.bytes", "400"}}));
    }

    void aPlainTopicConvertsInPlace()
    {
        Desk desk;
        desk.open();
        desk.click("×10");
        desk.click("Consume");
        desk.click("Commit");
        const auto committed = desk.lane("analytics").lane.committed;
        desk.choose("Convert to segments");
        desk.click("Convert");
        QTRY_VERIFY(topic(desk).info.isSegmented());
        QCOMPARE(topic(desk).strip.records.size(), 10U);
        QCOMPARE(desk.lane("analytics").lane.committed, committed);
        QCOMPARE(desk.lane("analytics").lane.consumer.position, committed);

        desk.window->model().selectTopic("__consumer_offsets");
        QTRY_VERIFY(topic(desk).info.isInternal && !topic(desk).strip.records.empty());
        desk.settle();
        COMPARE_TEXT(*topic(desk).strip.records.at(0).key, "analytics orders-0");
        select(desk, 0);
        QTRY_VERIFY(desk.find<QPlainTextEdit>("The selected record")->toPlainText().contains("group      analytics"));
        QVERIFY(!desk.find("Produce")->isEnabled());
    }

    void selectingAnOffsetShowsTheThreeStepsAndTheBytes()
    {
        Desk desk;
        desk.open();
        enter(desk, "create t segment.bytes=400; configure-producer t batch.size=0; produce t count=9");
        QCOMPARE(topic(desk).strip.segments.size(), 3U);
        QCOMPARE(topic(desk).strip.batches.size(), 9U);
        select(desk, 7);
        QTRY_COMPARE(rows(desk, "Segments"), "…00.log 348 B, […04.log 348 B], …08.log 87 B");
        QCOMPARE(rows(desk, "Index entries"), "[offset 6 → byte 174]");
        QCOMPARE(rows(desk, "Batches read"), "174 batch 6 87 B crc ok, [261 batch 7 87 B crc ok]");
        QCOMPARE(desk.find<QLabel>("What the lookup cost")->text(),
                 "Read 174 bytes. A scan from the start would read 696.");

        desk.click("Show bytes");
        VERIFY_CONTAINS(rows(desk, "Fields of the batch").toStdString(), "base offset: 7, length: 75 bytes follow");
        desk.type("Offset to find", "2");
        desk.click("Find");
        QTRY_VERIFY(rows(desk, "Fields of the batch").startsWith("base offset: 2,"));
        desk.type("Offset to find", "99");
        desk.click("Find");
        VERIFY_CONTAINS(desk.banner().toStdString(), "No segment holds offset 99");
        for (const QSize size : {QSize(1280, 720), QSize(940, 470), QSize(1920, 1080)}) {
            desk.window->resize(size);
            desk.press({"Ctrl+3"});
            QVERIFY(desk.find("Roll"));
            QCOMPARE(desk.window->size(), size);
            QCOMPARE(desk.clipped().join(", "), "");
        }
    }

    void cleaningShowsGapsAndWhatHasExpired()
    {
        Desk desk;
        desk.open();
        enter(desk, "create t cleanup.policy=compact,delete; produce t count=4; commit t g 1");
        desk.click("Roll");
        desk.click("Compact");
        QTRY_COMPARE(topic(desk).strip.records.size(), 3U);
        QCOMPARE(whyNoRecord(topic(desk), 0), "Compaction removed it: offset 2 is a later record with key user-1.");

        enter(desk, "produce t; alter t retention.bytes=1");
        desk.click("Run retention");
        QTRY_COMPARE(topic(desk).strip.records.size(), 1U);
        desk.settle();
        QCOMPARE(desk.lane("g").committed.label, "committed 1 (out of range)");
        QCOMPARE(desk.lane("g").committed.poleX, desk.stage().scene().strip.viewport.xOf(1));
    }

    void aPresenterHasTheFilesAndAClickMeetsALessonsGoal()
    {
        Desk desk;
        desk.open();
        desk.choose("9  Segments");
        desk.click("…0010.log");
        desk.click("Try it");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        QVERIFY(desk.find("Compact"));
        desk.press({"-"});
        select(desk, 14);
        QTRY_COMPARE(rows(desk, "Index entries"), "[offset 13 → byte 261], offset 16 → byte 522, offset 19 → byte 782");
        QVERIFY(desk.snapshot().lesson->ticks.at(0));
        desk.press({"F11"});
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void damageIsOfferedInASandboxAndCanBeUndone()
    {
        Desk desk;
        desk.open();
        desk.choose("Free sandbox");
        QTRY_VERIFY(desk.snapshot().sandbox);
        enter(desk, "convert orders; produce orders count=2; produce orders count=3");
        QVERIFY(desk.find("Damage"));
        desk.choose("Tear last write");
        QCOMPARE(desk.window->model().partition().highWatermark, 2);
        VERIFY_CONTAINS(desk.banner().toStdString(), "ends in an unfinished batch");
        QCOMPARE(desk.clipped().join(", "), "");
        desk.press({"Ctrl+Z"});
        QCOMPARE(topic(desk).strip.records.size(), 5U);
        QCOMPARE(desk.banner(), "");
    }
};

MINIKAFKA_SUITE(StorageWindowTest)
#include "storage_window_test.moc"
