#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/kit/text.h"
#include "ui/stage/panel/stage_panel.h"

#include <QAbstractButton>
#include <QSpinBox>
#include <QSvgRenderer>

using namespace minikafka::ui;
using Status = MemberCard::Status;

/// Several partitions and a group's members, by mouse and keyboard. Time is paused, and passes only when a test says.
class BoardTest : public QObject {
    Q_OBJECT

private:
    static BoardView& view(const Desk& desk) { return *desk.window->findChild<BoardView*>(); }

    static void settle(const Desk& desk)
    {
        desk.settle();
        QVERIFY(eventually([&] { return !view(desk).isMoving(); }));
    }

    static void run(const Desk& desk, const QString& lines)
    {
        for (const QString& line : lines.split("; "))
            desk.window->model().run(parseCommand(line.toStdString()).value().value());
        desk.window->model().selectTopic("t");
        settle(desk);
    }

    static void clickAt(const Desk& desk, QPointF at)
    {
        QTest::mouseClick(&view(desk), Qt::LeftButton, {}, at.toPoint());
        settle(desk);
    }

    /// Each row's owner and lag, as drawn.
    static QString rows(const Desk& desk)
    {
        const Board board = view(desk).board();
        QStringList parts;
        for (const BoardRow& row : board.rows)
            parts << (row.owner ? board.cards.at(*row.owner).member->name.c_str() : "nobody")
                         + (" " + board.lagText(row));
        return parts.join(", ");
    }

private Q_SLOTS:
    void theLayoutHoldsAnyNumberOfPartitions()
    {
        for (const QSizeF size : {QSizeF(420, 172), QSizeF(788, 290), QSizeF(1420, 520), QSizeF(3800, 1600)}) {
            for (const int count : {1, 3, 5, 12, 100, 1000}) {
                const auto layout = BoardLayout::of(size, count, count, count * 1000LL, count == 5);
                const int last = std::min(count, layout.rowCapacity) - 1;
                QVERIFY(QRectF({}, size).contains(layout.rowRect(0).united(layout.rowRect(last))));
                QVERIFY(layout.group.contains(layout.cardRect(std::min(count, layout.cardCapacity) - 1)));
                QVERIFY(layout.cellsRect(last).height() >= 13 && layout.cellCapacity >= 1);
                QVERIFY(layout.producer.right() < layout.plotLeft && layout.plotRight < layout.group.left());
            }
        }
    }

    void aTeacherSharesThreePartitionsOut()
    {
        Desk desk;
        desk.open();
        QVERIFY(!view(desk).isVisible());
        desk.choose("Pause");
        desk.click("New topic");
        desk.find<QSpinBox>("Partitions")->setValue(3);
        desk.answer("t");
        desk.click("Produce");
        const LastRouted routed = *view(desk).board().routed;
        QCOMPARE(std::tuple(routed.routing.key, routed.routing.hash, routed.where.partition),
                 std::tuple(NullableBytes("user-1"), 1404122828, 2));
        QCOMPARE(view(desk).board().layout.detail, BoardLayout::Detail::Full);
        QVERIFY(desk.find("Chart of lag"));

        desk.click("Add member");
        QCOMPARE(rows(desk), "nobody no commit, nobody no commit, nobody no commit");
        run(desk, "wait 3s");
        for (int press = 0; press < 3; ++press)
            desk.click("Add member");
        QStringList states;
        for (int step = 0; step < 20 && !states.contains("Stable"); ++step) {
            states << toQt(nameOf(view(desk).board().group->state));
            desk.click("Step");
        }
        states.removeDuplicates();
        QCOMPARE(states.join(" "), "PreparingRebalance CompletingRebalance Stable");
        run(desk, "wait 2s");
        QCOMPARE(rows(desk), "consumer-1 lag 0, consumer-2 lag 0, consumer-3 lag 0");
        QCOMPARE(view(desk).board().cards.at(3).member->status, Status::Idle);
        QVERIFY(view(desk).board().isAwaited(view(desk).board().rows.at(0)));

        clickAt(desk, view(desk).board().cards.at(2).rect.center());
        desk.click("Freeze");
        desk.click("Produce");
        QCOMPARE(desk.find<QAbstractButton>("Freeze")->text(), "Thaw");
        desk.click("Crash member");
        QCOMPARE(view(desk).board().cards.at(2).member->status, Status::Crashed);
        QVERIFY(!desk.find("Crash member")->isEnabled()); // A double click kills nobody else.
        run(desk, "add-member t witness; wait 3s");
        QVERIFY(!view(desk).board().isAwaited(view(desk).board().rows.at(2)));
        run(desk, "wait 16s");
        QCOMPARE(rows(desk), "consumer-1 lag 0, consumer-2 lag 0, consumer-4 lag 0");
        clickAt(desk, view(desk).board().cards.back().rect.center());
        desk.click("Stop member");
        desk.click("Add partition");
        desk.answer("4");
        run(desk, "wait 9s");
        QCOMPARE(rows(desk), "consumer-1 lag 0, consumer-1 lag 0, consumer-2 lag 0, consumer-2 lag 0");
    }

    void theNewProtocolMovesOnePartitionAndTheOthersAreRead()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t partitions=2; produce t count=9; configure-members t g group.protocol=consumer; "
                  "add-member t g; wait 9s");
        desk.click("Add member");
        QStringList seen;
        for (int step = 0; step < 20; ++step) {
            seen << rows(desk);
            desk.click("Step");
        }
        seen.removeDuplicates();
        QCOMPARE(seen.join("; ").remove(" lag 0"),
                 "consumer-1, consumer-1; consumer-1, nobody; consumer-1, consumer-2");
        QCOMPARE(desk.clipped(), QStringList());
    }

    void draggingAFlagResetsOnePartitionUnlessOutsidersAreIn()
    {
        Desk desk;
        desk.open();
        run(desk, "create t partitions=2; produce t count=6 partition=1; commit t g 5 partition=1");
        QCOMPARE(rows(desk), "nobody no commit, nobody lag 1");
        const auto drag = [&](int cells) {
            const Board board = view(desk).board();
            const QPoint from = board.rows.at(1).strip.flags.at(0).banner.center().toPoint();
            const QPoint to = from + QPoint(qRound(cells * board.layout.cellWidth), 0);
            QTest::mousePress(&view(desk), Qt::LeftButton, {}, from);
            QTest::mouseMove(&view(desk), to);
            QTest::mouseRelease(&view(desk), Qt::LeftButton, {}, to);
            settle(desk);
        };
        drag(-3);
        QCOMPARE(rows(desk), "nobody no commit, nobody lag 4");
        run(desk, "http POST /topics/t/groups/g/members");
        drag(2);
        QCOMPARE(rows(desk), "http-1 no commit, http-1 lag 4");
        VERIFY_CONTAINS(desk.banner().toStdString(), "only while a group is inactive");
    }

    void aPartitionOpensAsALogOfItsOwn()
    {
        Desk desk;
        desk.open();
        run(desk, "create t partitions=3; produce t count=4 partition=1 key=<b>k</b> 7");
        const Board board = view(desk).board();
        const QPointF cell = board.rows.at(1).strip.cellRect(2).center();
        const QPointF label = board.rows.at(1).label.center();
        QCOMPARE(board.toolTipAt(cell), "P1, offset 2\nkey <b>k</b>\nvalue 7");
        clickAt(desk, cell);
        QCOMPARE(desk.shown().topic->selected->offset, 2);

        clickAt(desk, label);
        QVERIFY(desk.stage().isVisible() && !view(desk).isVisible());
        desk.click("Produce");
        desk.click("Consume");
        desk.click("Commit");
        desk.click("All partitions");
        QCOMPARE(rows(desk), "nobody no commit, nobody lag 2, nobody no commit");

        view(desk).setFocus();
        desk.press({"Down"});
        desk.press({"Return"});
        QCOMPARE(desk.stage().scene().strip.log.partition, 2);
    }

    void twelveFitAndAHundredScroll()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t partitions=12; produce t count=200 stream=customers; add-member t g 5; wait 4s");
        QCOMPARE(view(desk).board().rows.size(), 12U);
        QVERIFY(!view(desk).findChild<QScrollBar*>()->isVisible());
        QVERIFY(stageImage(view(desk)).width() >= 2'000);
        QVERIFY(QSvgRenderer(stageSvg(view(desk))).isValid());
        VERIFY_CONTAINS(stageSvg(view(desk)).toStdString(), "consumer-5");

        run(desk, "alter t partitions=100; produce t partition=99");
        view(desk).findChild<QScrollBar*>()->setValue(99);
        settle(desk);
        QCOMPARE(view(desk).board().rows.back().strip.contents->records.size(), 1U);
        QVERIFY(desk.shown().topic->tails.size() < 30);
        for (const QSize size : {QSize(1920, 1080), QSize(1240, 650), desk.window->minimumSize(), QSize(1280, 720)}) {
            desk.window->resize(size);
            settle(desk);
            QCOMPARE(desk.window->size(), size);
            QCOMPARE(desk.clipped().join(", "), "");
        }
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        desk.click("Add member");
        QCOMPARE(view(desk).board().cards.size(), 6U);
        QCOMPARE(desk.clipped().join(", "), "");
    }
};

MINIKAFKA_SUITE(BoardTest)
#include "board_test.moc"
