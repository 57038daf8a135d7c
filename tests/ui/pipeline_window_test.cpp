#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/stage/pipeline/pipeline_view.h"

#include <QComboBox>

/// Services and transactions, by mouse. Time is paused, and passes only when a test says.
class PipelineWindowTest : public QObject {
    Q_OBJECT

private:
    static void run(const Desk& desk, const std::string& lines)
    {
        for (const QString& line : QString::fromStdString(lines).split("; "))
            desk.engine->enter(line.toStdString());
        desk.settle();
    }

    static void open(Desk& desk, const std::string& lines)
    {
        desk.open();
        desk.window->resize(1280, 720);
        run(desk, "pause; " + lines);
    }

    static ui::PipelineWidget& view(const Desk& desk) { return *desk.find<ui::PipelineWidget>("The pipeline"); }

    static ui::PipelineFrame stillFrame(const Desk& desk)
    {
        desk.settle();
        std::ignore = eventually([&] { return !view(desk).isMoving(); });
        desk.settle();
        return view(desk).frame();
    }

    static std::string described(const Desk& desk)
    {
        desk.settle();
        return view(desk).accessibleDescription().toStdString();
    }

private Q_SLOTS:
    void theFirstScreenShowsNoneOfIt()
    {
        Desk desk;
        desk.open();
        for (const QWidget* widget : desk.window->findChildren<QWidget*>()) {
            const QString name = widget->accessibleName().toLower();
            QVERIFY2(!widget->isVisible()
                         || !(name.contains("service") || name.contains("transaction") || name.contains("pipeline")),
                     qPrintable(name));
        }
    }

    void theFormMakesAServiceAndTheButtonsCrashIt()
    {
        Desk desk;
        open(desk, "produce orders count=3");
        desk.choose("Add service");
        desk.click("Add");
        const QLabel* problem = desk.find<QLabel>("Problem");
        VERIFY_CONTAINS(problem->text().toStdString(), "name");
        desk.type("Name", "counter");
        QVERIFY(problem->isHidden());
        desk.type("Writes", "counts");
        desk.find<QComboBox>("Does")->setCurrentText("Count");
        desk.click("Add");
        run(desk, "wait 3s");
        VERIFY_CONTAINS(described(desk), "user-1: 2\nuser-2: 1");
        QCOMPARE(desk.clipped(), QStringList());

        desk.choose("With read_committed");
        run(desk, "wait 1s");
        VERIFY_CONTAINS(described(desk), "3 processed once, 0 more than once, 0 never.\nLeft"); // Counts have no total.

        desk.click("Crash service");
        VERIFY_CONTAINS(described(desk), "counter-1: crashed.\nledger");
        desk.click("Start service");
        run(desk, "wait 100ms");
        VERIFY_CONTAINS(described(desk), "rebuilds its table.\nuser-1: 1\n");
        run(desk, "wait 3s");
        VERIFY_CONTAINS(described(desk), "user-1: 2\nuser-2: 1");
    }

    void thePictureShowsAnAbortedAndAnOpenTransaction()
    {
        Desk desk;
        open(desk,
             "add-service orders charge to=payments guarantee=exactly-once; show pipeline; produce orders 10; wait 2s");
        desk.choose("With read_committed");
        desk.choose("With read_uncommitted");
        desk.choose("Crash after its next write");
        run(desk, "produce orders 10; wait 2s; start-service charge; wait 500ms");

        const ui::PipelineFrame frame = stillFrame(desk);
        const ui::Strip& output = frame.output.at(0).strip;
        COMPARE_TEXT(joined(output.contents->transactional, "",
                            [](const BatchInfo& it) {
                                return std::string(1, "-ocaxxCA"[int(it.standing) + (it.isMarker ? 4 : 0)]);
                            }),
                     "cCaAo");
        QCOMPARE(output.log.lastStableOffset(), 4);
        QCOMPARE(frame.input.at(0).strip.flags.at(1).label, "in the transaction: 2");
        QCOMPARE(frame.readers.at(0).reader->group.ledger.total, 10);
        QCOMPARE(frame.readers.at(1).reader->group.ledger.total, 30);
        VERIFY_CONTAINS(ui::toolTipOf(frame, output.cellRect(3).center()).toStdString(), "An ABORT marker");

        QTest::mouseClick(&view(desk), Qt::LeftButton, {}, output.cellRect(2).center().toPoint());
        desk.settle();
        COMPARE_TEXT(desk.window->model().topicName(), "payments");
        QCOMPARE(desk.window->model().selectedOffset(), 2);
        desk.click("Back to the pipeline");
        desk.settle();
        COMPARE_TEXT(desk.window->model().topicName(), "orders");
    }

    void draggingTheCommitMakesItReadAgain()
    {
        Desk desk;
        open(desk, "add-service orders s to=out; show pipeline; produce orders count=3; wait 2s");
        const ui::Strip input = stillFrame(desk).input.at(0).strip;
        const QPoint from = input.flags.at(0).banner.center().toPoint();
        const QPoint to = from - QPoint(qRound(2 * input.viewport.cellWidth), 0);
        QTest::mousePress(&view(desk), Qt::LeftButton, {}, from);
        QTest::mouseMove(&view(desk), to);
        QTest::mouseRelease(&view(desk), Qt::LeftButton, {}, to);
        run(desk, "wait 2s");
        QCOMPARE(stillFrame(desk).output.at(0).strip.log.highWatermark, 5);
    }

    void nothingOverlapsOrLeavesTheView_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::newRow("one partition")
            << "add-service orders s to=out do=count; create-group out a; create-group out b; create-group out c";
        QTest::newRow("a chain")
            << "create in partitions=2; add-service in r to=mid do=rekey; add-service mid s to=out do=sum instances=2";
        QTest::newRow("many")
            << "create in partitions=12; add-service in s to=out do=count instances=8; create-group out a";
    }
    void nothingOverlapsOrLeavesTheView()
    {
        QFETCH(QString, lines);
        Desk desk;
        open(desk, lines.toStdString() + "; show pipeline s; wait 9s");
        const ui::PipelineFrame frame = stillFrame(desk);
        std::vector<QRectF> all;
        std::ranges::transform(frame.rows(), std::back_inserter(all),
                               [](const ui::PipelineRow* it) { return it->strip.rect; });
        std::ranges::transform(frame.boxes, std::back_inserter(all), &ui::InstanceBox::rect);
        std::ranges::transform(frame.chain, std::back_inserter(all), &ui::ChainLink::rect);
        QVERIFY(all.size() >= 4);
        for (const QRectF& rect : all) {
            QVERIFY(QRectF({}, frame.size).contains(rect));
            QCOMPARE(std::ranges::count_if(all, [&](const QRectF& other) { return other.intersects(rect); }), 1);
        }
    }

    void theBarEndsTheProducersTransaction()
    {
        Desk desk;
        open(desk, "create t format=segments");
        desk.choose("Begin a transaction");
        desk.answer("orders");
        VERIFY_CONTAINS(desk.find<QLabel>("Problem")->text().toStdString(), "convert orders");
        desk.answer("t");
        desk.click("Produce");
        VERIFY_CONTAINS(desk.stage().accessibleDescription().toStdString(), "Last stable offset 0.");
        desk.click("Abort transaction");
        QCOMPARE(desk.shown().topic->log().lastStableOffset(), 2);
        QVERIFY(desk.snapshot().transactionTopics.empty());
    }

    void theTeacherAbortsWhatACrashedServiceHasLeftOpen()
    {
        Desk desk;
        open(desk, "add-service orders s to=out guarantee=exactly-once; crash-service s after=write; produce orders; "
                   "wait 4s; show out");
        VERIFY_CONTAINS(desk.find<QLabel>("Open transaction")->text().toStdString(),
                        "s-1 has a transaction on out: open for 3 s, of at most 10 s");
        desk.click("Abort it");
        QVERIFY(desk.snapshot().transactions.empty());
    }
};

MINIKAFKA_SUITE(PipelineWindowTest)
#include "pipeline_window_test.moc"
