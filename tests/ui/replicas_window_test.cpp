#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/panels/charts/step_chart.h"
#include "ui/stage/panel/stage_panel.h"
#include "ui/stage/replicas/replica_text.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTableView>

using namespace minikafka::ui;

/// A partition's replicas, by mouse and keyboard. Time is paused, and passes only when a test says.
class ReplicasWindowTest : public QObject {
    Q_OBJECT

private:
    static void run(const Desk& desk, const QString& lines)
    {
        for (const QString& line : lines.split("; "))
            desk.window->model().run(parseCommand(line.toStdString()).value().value());
        desk.window->model().selectTopic("t");
        desk.settle();
    }

    /// Each replica's role, log end and activity, as drawn.
    static QString rows(const Desk& desk)
    {
        const Scene scene = desk.stage().scene();
        QStringList rows;
        for (const ReplicaRow& row : scene.replicas) {
            const ReplicaInfo& it = *row.strip.replica;
            rows << QString("%1 %2 %3")
                        .arg(roleOf(it.broker, scene.strip.log, {}).text)
                        .arg(it.offsets.end)
                        .arg(activityOf(it, {}).text)
                        .trimmed();
        }
        return rows.join(" | ");
    }

    static QString told(const Desk& desk, int row)
    {
        return desk.find<QListView>("What the producer was told")->model()->index(row, 0).data().toString();
    }

private Q_SLOTS:
    void aPresenterIsToldOfALossAndOfItsCause()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t replicas=3; configure-producer t acks=1; pause-broker 1; produce t count=2");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        run(desk, "stop-broker 1");
        VERIFY_CONTAINS(desk.find<QLabel>("Narration")->text().toStdString(), "2 acknowledged records lost");
        run(desk, "configure-producer t acks=all; produce t");
        VERIFY_CONTAINS(desk.stage().scene().footnote.text.toStdString(), "(2 lost with acks=1)");

        run(desk, "stop-broker 2; stop-broker 3");
        run(desk, "produce t");
        QCOMPARE(desk.banner(), "");
        VERIFY_CONTAINS(desk.find<QLabel>("Narration")->text().toStdString(), "Refused");
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void theDialogMakesReplicasAndAFetchCanBeStepped()
    {
        Desk desk;
        desk.open();
        run(desk, "pause");
        desk.click("New topic");
        desk.find<QSpinBox>("Replication factor")->setValue(2);
        desk.type("min.insync.replicas", "2");
        desk.type("New topic", "t");
        desk.click("Create");
        run(desk, "wait 1s");
        QCOMPARE(desk.shown().topic->minInSync, 2);

        desk.click("Produce");
        QCOMPARE(rows(desk), "leader 1 | follower, in ISR 0 receives 0");
        QTRY_COMPARE(told(desk, 0), "offset 0 · acks=all: waiting for Broker 2");
        QTRY_COMPARE(desk.stage().scene().replicas[1].motion.travelled, 0.5);
        desk.click("Step");
        QCOMPARE(rows(desk), "leader 1 | follower, in ISR 1 asks for offset 1");
        QCOMPARE(desk.stage().scene().strip.highWatermarkAt, 0);
        desk.click("Step");
        QTRY_COMPARE(desk.stage().scene().strip.highWatermarkAt, 1);
        QTRY_COMPARE(told(desk, 0), "offset 0 · acks=all: acknowledged, on 2 replicas");
    }

    void aLostAcknowledgementIsMarkedAndItsTailIsCut()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t replicas=3; produce t count=2; wait 3s");
        desk.choose("1: the leader");
        desk.click("Isolate or restore broker 1");
        desk.click("Produce");
        QTRY_COMPARE(told(desk, 0), "offset 2 · acks=1: acknowledged, on one disk only");
        desk.click("Stop or start broker 1");
        QTRY_COMPARE(told(desk, 0), "offset 2 · acks=1: acknowledged, then lost");
        QVERIFY(rows(desk).startsWith("stopped, not in ISR 3 differs from 2 on | leader 2"));

        desk.click("Stop or start broker 1");
        run(desk, "wait 400ms");
        QVERIFY2(rows(desk).startsWith("follower, not in ISR 3 must cut 2"), qPrintable(rows(desk)));
        run(desk, "wait 3s");
        QCOMPARE(warningOf(desk.shown().topic->replicas[0].info, {}).text, "has cut 2");

        const ChartData& chart = desk.find<StepChart>("Chart of log ends and the high watermark")->shownData();
        QTRY_COMPARE(chart.lines.at(1).values.back(), 2);
        QCOMPARE(chart.lines.size(), 4U);
        QCOMPARE(std::ranges::max(chart.lines[1].values), 3);
        QCOMPARE(std::ranges::max(chart.lines[0].values), 2);

        const QByteArray svg = stageSvg(desk.stage());
        QVERIFY(QSvgRenderer(svg).isValid() && svg.contains("Broker 3") && svg.contains("has cut 2"));
    }

    void anOfflinePartitionKeepsItsWayBack()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t replicas=2; create one format=segments; stop-broker 1; stop-broker 2");
        QVERIFY(desk.stage().scene().footnote.text.contains("only Broker 2 may lead"));
        desk.click("Stop or start broker 2");
        QCOMPARE(desk.stage().scene().footnote.text, "");

        run(desk, "stop-broker 2");
        desk.window->model().selectTopic("one");
        desk.settle();
        QVERIFY(!desk.stage().isVisible());
        desk.click("Start the broker");
        QVERIFY(desk.stage().isVisible());
    }

    void theOverviewSaysWhoHoldsWhatAndOpensAPartition()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; start-broker 2; start-broker 3; create t partitions=3 replicas=2");
        auto* table = desk.find<QTableView>("Which broker holds which partition");
        const QAbstractItemModelTester tester(table->model());
        const auto line = [&](int row) {
            QStringList cells;
            for (int column = 0; column < table->model()->columnCount(); ++column)
                cells << table->model()->index(row, column).data().toString();
            return cells.join("|");
        };
        QTRY_COMPARE(line(1), "t-1||leader|in ISR");
        run(desk, "stop-broker 2");
        QTRY_COMPARE(line(1), "t-1||stopped|leader");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(1, 3)).center());
        desk.settle();
        QCOMPARE(rows(desk), "stopped, not in ISR 0 | leader 0");
    }

    void aFlagCannotBeDraggedPastTheWatermark()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t replicas=2; produce t count=3; wait 3s; commit t g 1; produce t count=3");
        const QPoint grip = desk.lane("g").committed.banner.center().toPoint();
        const QPoint beyond(qRound(desk.stage().scene().strip.viewport.xOf(6)), grip.y());
        QTest::mousePress(&desk.stage(), Qt::LeftButton, {}, grip);
        QTest::mouseMove(&desk.stage(), beyond);
        QTest::mouseRelease(&desk.stage(), Qt::LeftButton, {}, beyond);
        desk.settle();
        QCOMPARE(desk.lane("g").lane.committed, 3);
    }

    void fiveReplicasFitEveryWindow()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t replicas=5; produce t count=30; wait 3s; commit t g 1");
        for (const QSize size : {QSize(1920, 1080), QSize(1280, 720), QSize(1130, 660), desk.window->minimumSize()}) {
            desk.window->resize(size);
            desk.settle();
            QCOMPARE(desk.window->size(), size);
            QCOMPARE(desk.clipped().join(", "), "");
            const Scene scene = desk.stage().scene();
            QCOMPARE(scene.replicas.size(), 5U);
            QVERIFY(scene.lanes.at(0).rect.bottom() <= desk.stage().height());
        }
    }
};

MINIKAFKA_SUITE(ReplicasWindowTest)
#include "replicas_window_test.moc"
