#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/stage/partitions/board_view.h"

/// A share group, by mouse. Time is paused, and passes only when a test says.
class QueueWindowTest : public QObject {
    Q_OBJECT

private:
    static void run(const Desk& desk, const std::string& lines)
    {
        for (const QString& line : QString::fromStdString(lines).split("; ")) {
            desk.engine->enter(line.toStdString());
            desk.settle();
        }
    }

    static void open(Desk& desk, const std::string& lines)
    {
        desk.open();
        desk.window->resize(1280, 720);
        run(desk, "pause; " + lines);
    }

    static std::string described(const Desk& desk)
    {
        desk.settle();
        return desk.stage().accessibleDescription().toStdString();
    }

    static bool shows(const Desk& desk, const QString& name)
    {
        return std::ranges::any_of(desk.window->findChildren<QWidget*>(),
                                   [&](const QWidget* it) { return it->isVisible() && it->accessibleName() == name; });
    }

private Q_SLOTS:
    void theButtonsAppearOnlyForAShareGroup()
    {
        Desk desk;
        open(desk, "create jobs; produce jobs count=4; consume jobs billing 2");
        QVERIFY(!shows(desk, "Add worker"));
        desk.choose("New share group");
        desk.answer("workers");
        desk.settle();
        QVERIFY(shows(desk, "Add worker") && !shows(desk, "Consume"));
        QCOMPARE(desk.clipped(), QStringList());
        QVERIFY(!desk.find("Accept")->isEnabled());

        for (const char* button : {"Acquire", "Acquire", "Acquire", "Reject", "Accept", "Release"}) {
            desk.click(button);
            desk.settle();
        }
        VERIFY_CONTAINS(described(desk), "workers: start offset 2. 2: available, after 1 delivery.");

        QTest::mouseClick(&desk.stage(), Qt::LeftButton, {},
                          desk.lane("billing").rect.topLeft().toPoint() + QPoint(20, 20));
        desk.settle();
        QVERIFY(!shows(desk, "Add worker") && shows(desk, "Consume"));
    }

    void aWorkerIsChosenByItsCardAndCrashed()
    {
        Desk desk;
        open(desk, "create jobs; produce jobs count=4; add-worker jobs workers 3; wait 500ms");
        const QPoint card = desk.stage().scene().workers.at(1).rect.center().toPoint();
        QTest::mouseClick(&desk.stage(), Qt::LeftButton, {}, card);
        desk.settle();
        desk.click("Crash worker");
        run(desk, "wait 9s");
        VERIFY_CONTAINS(described(desk), "start offset 1. 1: acquired by worker-2 for 21 s more, on the 1st delivery.");
        VERIFY_CONTAINS(ui::describePoint(desk.stage().scene(), card).toStdString(),
                        "worker-2\nholds offset 1\ncrashed; silent for 9 s");
    }

    void manyWorkersStayInsideTheStage()
    {
        Desk desk;
        open(desk, "create jobs; produce jobs count=3; add-worker jobs workers 40; wait 100ms");
        const ui::Scene scene = desk.stage().scene();
        QCOMPARE(std::ranges::count_if(scene.workers, [](const ui::WorkerBox& it) { return !it.worker->held.empty(); }),
                 3);
        for (const ui::WorkerBox& box : scene.workers)
            QVERIFY(scene.layout.workers.contains(box.rect));
    }

    void theCameraStaysWithTheRecordsInFlight()
    {
        Desk desk;
        open(desk, "create jobs; produce jobs count=200; add-worker jobs workers 2; wait 20s");
        const ui::Viewport view = desk.stage().camera().destination();
        const auto start = static_cast<double>(desk.lane("workers").lane.committed.value());
        QVERIFY(start > 20 && view.first <= start && start < view.first + view.span());
    }

    void theBoardStaysWithTheRecordsInFlight()
    {
        Desk desk;
        open(desk, "create jobs partitions=2; produce jobs count=50 partition=1; acquire jobs workers 2");
        const auto strip = [&] { return desk.find<ui::BoardView>("Partitions and members")->board().rows.at(1).strip; };
        QVERIFY(eventually([&] { return strip().contents && strip().recordAt(0); }));
        QCOMPARE(strip().viewport.first, 0.0);
    }

    void theBoardAndTheMapShowTheWorkers()
    {
        Desk desk;
        open(desk,
             "create jobs partitions=2; produce jobs count=8 stream=customers; add-worker jobs workers 3; wait 500ms");
        const ui::Board board = desk.find<ui::BoardView>("Partitions and members")->board();
        QCOMPARE(board.cards.size(), 3U);
        COMPARE_TEXT(board.rows.at(0).strip.flags.at(0).label.toStdString(), "start offset 0");
        run(desk, "show cluster");
        const MapGroup& group = desk.snapshot().map->groups.back();
        QVERIFY(group.isQueue);
        COMPARE_TEXT(joined(group.consumers, " ", std::mem_fn(&MapClient::name)), "worker-1 worker-2 worker-3");
    }
};

MINIKAFKA_SUITE(QueueWindowTest)
#include "queue_window_test.moc"
