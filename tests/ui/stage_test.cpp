#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"

#include <QApplication>
#include <QLineEdit>

using namespace minikafka::ui;

/// The mouse and the keyboard on the real stage.
class StageTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Desk> m_desk;

    void openWith(std::int64_t records, std::string_view offsets)
    {
        m_desk = std::make_unique<Desk>();
        m_desk->folder.write("data/t/log.jsonl", logLines(records));
        m_desk->folder.write("data/t/offsets.json", offsets);
        m_desk->open();
    }

    [[nodiscard]] StageView* stage() const { return &m_desk->stage(); }
    [[nodiscard]] std::string stored() const
    {
        return std::string(trimmed(replaced(m_desk->folder.read("data/t/offsets.json"), "\n", "")));
    }

    /// Takes hold of a flag and pulls it sideways, without letting go.
    QPoint pull(const Flag& flag, double cells) const
    {
        const QPoint from = flag.banner.center().toPoint();
        const QPoint to = from + QPoint(qRound(cells * stage()->scene().strip.viewport.cellWidth), 0);
        QTest::mousePress(stage(), Qt::LeftButton, {}, from);
        QTest::mouseMove(stage(), (from + to) / 2);
        QTest::mouseMove(stage(), to);
        m_desk->settle();
        return to;
    }

    void letGo(QPoint at) const
    {
        QTest::mouseRelease(stage(), Qt::LeftButton, {}, at);
        m_desk->settle();
    }

    void turnWheel(QPointF at, int notches, Qt::KeyboardModifiers modifiers = {}) const
    {
        QWheelEvent wheel(at, stage()->mapToGlobal(at), {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(stage(), &wheel);
        m_desk->settle();
    }

private Q_SLOTS:
    void cleanup() { m_desk.reset(); }

    void draggingTheSolidFlagSnapsAndResetsOnRelease()
    {
        openWith(10, "{\"g\": 6}");
        m_desk->click("Consume");
        QCOMPARE(m_desk->lane("g").caption, "read, not committed");
        const QPoint at = pull(m_desk->lane("g").committed, -3.8);
        QCOMPARE(m_desk->lane("g").caption, "");
        QCOMPARE(m_desk->lane("g").committed.label, "committed 2");
        COMPARE_TEXT(stored(), "{\"g\": 6}");
        letGo(at);
        COMPARE_TEXT(stored(), "{  \"g\": 2}");
        QCOMPARE(m_desk->lane("g").position->label, "position 2");
        QCOMPARE(m_desk->lane("g").committed.poleX, stage()->scene().strip.viewport.xOf(2));
        QCOMPARE(m_desk->activity(), "g rewound from 6 to 2");
    }

    void draggingTheHollowFlagSeeksAndCommitsNothing()
    {
        openWith(10, "{\"g\": 1}");
        m_desk->click("Consume");
        letGo(pull(*m_desk->lane("g").position, 3.3));
        QCOMPARE(m_desk->shown().lanes.at(0).consumer.position, 7);
        COMPARE_TEXT(stored(), "{\"g\": 1}");
    }

    void aFlagStopsAtTheEndsOfTheLog()
    {
        openWith(4, "{\"g\": 2}");
        letGo(pull(m_desk->lane("g").committed, 7));
        COMPARE_TEXT(stored(), "{  \"g\": 4}");
        letGo(pull(m_desk->lane("g").committed, -9));
        COMPARE_TEXT(stored(), "{  \"g\": 0}");
    }

    void escapeCancelsADragAndAClickMovesNothing()
    {
        openWith(10, "{\"g\": 6}");
        const QPoint at = pull(m_desk->lane("g").committed, -4);
        QTest::keyClick(stage(), Qt::Key_Escape);
        letGo(at);
        letGo(pull(m_desk->lane("g").committed, 0));
        QCOMPARE(m_desk->lane("g").committed.label, "committed 6");
        COMPARE_TEXT(stored(), "{\"g\": 6}");
    }

    void aFlagHeldAtTheEdgeScrollsTheLog()
    {
        openWith(60, "{\"g\": 55}");
        const QPoint from = m_desk->lane("g").committed.banner.center().toPoint();
        const QPoint edge(-150, from.y());
        QTest::mousePress(stage(), Qt::LeftButton, {}, from);
        QTest::mouseMove(stage(), edge);
        QVERIFY(eventually([&] { return m_desk->lane("g").lane.committed == 0; }));
        letGo(edge);
        COMPARE_TEXT(stored(), "{  \"g\": 0}");
        QCOMPARE(stage()->scene().strip.viewport.first, 0);
    }

    void aTopicMayVanishDuringADrag()
    {
        openWith(10, "{\"g\": 6}");
        const QPoint at = pull(m_desk->lane("g").committed, -2);
        m_desk->window->model().run(command::DeleteTopic{});
        m_desk->settle();
        letGo(at);
        QCOMPARE(m_desk->activity(), "Deleted t");
    }

    void flagsMoveByKeyboard()
    {
        openWith(10, "{\"a\": 6, \"b\": 1}");
        m_desk->click("Consume");
        stage()->setFocus();
        for (const auto key : {Qt::Key_Down, Qt::Key_Left, Qt::Key_Left, Qt::Key_Left})
            QTest::keyClick(stage(), key); // Faster than snapshots come.
        m_desk->settle();
        for (const auto key : {Qt::Key_Down, Qt::Key_Right, Qt::Key_Down, Qt::Key_End})
            QTest::keyClick(stage(), key);
        m_desk->settle();
        COMPARE_TEXT(stored(), "{  \"a\": 3,  \"b\": 10}");
        QCOMPARE(m_desk->shown().lanes.at(0).consumer.position, 4);
        VERIFY_CONTAINS(stage()->accessibleDescription().toStdString(), "b: committed 10");
    }

    void aCommitOutsideTheLogIsShownAsSuch()
    {
        openWith(4, "{\"g\": 50}");
        QCOMPARE(m_desk->lane("g").committed.label, "committed 50 (out of range)");
        QCOMPARE(m_desk->lane("g").committed.poleX, stage()->scene().strip.viewport.xOf(4));
    }

    void aCellHasItsKeysColourOnScreen()
    {
        openWith(3, "{}");
        const Scene scene = stage()->scene();
        const QPoint inCell = scene.strip.cellsRect({1, 2}).topLeft().toPoint() + QPoint(10, 10);
        QCOMPARE(stage()->grab().toImage().pixelColor(inCell), m_desk->theme.colours().key('k'));
    }

    void theViewCanGoAnywhereAndReadsOnlyWhatItShows()
    {
        openWith(100000, "{\"g\": 0}");
        const auto strip = [&] { return m_desk->shown().topic->strip; };
        QCOMPARE(strip().covered.end, 100000);
        QVERIFY(strip().records.size() < 40);
        QCOMPARE(m_desk->lane("g").committed.label, "← committed 0");

        m_desk->click("Go to…");
        m_desk->answer("100001");
        QVERIFY(m_desk->find("Problem"));
        m_desk->answer("31,234");
        QVERIFY(strip().covered.contains(31234));
        QCOMPARE(m_desk->shown().topic->selected->offset, 31234);
        QVERIFY(!stage()->camera().followsEnd());

        QTest::mouseClick(stage(), Qt::LeftButton, {}, stage()->scene().layout.overview.center().toPoint());
        m_desk->settle();
        const double first = stage()->scene().strip.viewport.first;
        QVERIFY(std::abs(first - 50000) < 200);
        turnWheel(stage()->scene().layout.strip.center(), -2);
        QVERIFY(stage()->scene().strip.viewport.first > first + 2);

        turnWheel(stage()->scene().layout.strip.center(), -60, Qt::ControlModifier);
        QCOMPARE(stage()->scene().strip.viewport.span(), 100000);
        QVERIFY(strip().bandSize >= 1024 && strip().records.size() < 400);
    }

    void consumingBringsTheReadIntoViewAndProducingTheEnd()
    {
        openWith(50, "{}");
        m_desk->click("Consume");
        QCOMPARE(stage()->scene().strip.viewport.first, 0);
        m_desk->click("Produce");
        QVERIFY(stage()->camera().followsEnd());

        m_desk->click("Follow the end");
        const double first = stage()->scene().strip.viewport.first;
        m_desk->click("×10");
        QCOMPARE(stage()->scene().strip.viewport.first, first);
    }

    void twoHundredGroupsScrollAndFilterAndAFewAreCharted()
    {
        std::string offsets = "{\"g0\":0";
        for (int i = 1; i < 200; ++i)
            append(offsets, ",\"g", i, "\":", i % 10);
        openWith(10, offsets + "}");
        QCOMPARE(std::ssize(stage()->scene().lanes), 3);
        turnWheel(stage()->scene().layout.lanes.center(), -9);
        COMPARE_TEXT(stage()->scene().lanes.at(1).lane.group, "g10");

        m_desk->type("Filter the groups", "G177");
        QCOMPARE(std::ssize(stage()->scene().lanes), 1);
        QTest::mouseClick(stage(), Qt::LeftButton, {}, {20, qRound(m_desk->lane("g177").rect.center().y())});
        m_desk->settle();
        QCOMPARE(m_desk->shown().history->groups, (std::vector<std::string>{"g0", "g1", "g2", "g177"}));
        m_desk->click("Consume");
        QCOMPARE(m_desk->activity(), "g177 read 7–9");
    }
};

MINIKAFKA_SUITE(StageTest)
#include "stage_test.moc"
