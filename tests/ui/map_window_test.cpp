#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"
#include "ui/stage/cluster/map_text.h"
#include "ui/stage/cluster/map_view.h"

#include <QMenuBar>

using namespace minikafka::ui;

/// The cluster map, by mouse and keyboard. Time is paused, and passes only when a test says.
class MapWindowTest : public QObject {
    Q_OBJECT

private:
    static void run(const Desk& desk, const std::string& lines)
    {
        for (const QString& line : QString::fromStdString(lines).split("; "))
            desk.engine->enter(line.toStdString());
        desk.settle();
    }

    static void openSmallCluster(Desk& desk)
    {
        desk.open();
        desk.window->resize(1280, 720);
        run(desk,
            "pause; delete orders; create orders partitions=3 replicas=3; create payments partitions=2 replicas=3; "
            "add-member orders analytics 2; add-member payments billing; produce orders count=30 stream=customers; "
            "wait 20s; show orders");
        desk.click("Cluster map");
    }

    static ClusterView& map(const Desk& desk) { return *desk.find<ClusterView>("Map of the cluster"); }

    static MapFrame stillFrame(const Desk& desk)
    {
        desk.settle();
        std::ignore = eventually([&] { return !map(desk).isMoving(); });
        return map(desk).frame();
    }

    static void clickAt(const Desk& desk, QPointF at)
    {
        QTest::mouseClick(&map(desk), Qt::LeftButton, {}, at.toPoint());
        desk.settle();
    }

    /// For each row, the broker at which its lines end.
    static std::string endsOfLines(const MapFrame& frame, bool isWrite)
    {
        std::map<std::size_t, int> brokers;
        for (const MapWire& wire : frame.wires) {
            for (const MapColumn& column : frame.columns) {
                if (wire.isWrite == isWrite && column.rect.left() < wire.leaderX && wire.leaderX < column.rect.right())
                    brokers[wire.row] = column.brokers.front().id;
            }
        }
        return joined(brokers, " ", [](const auto& it) { return concat(it.second); });
    }

    static std::string caption(const Desk& desk) { return desk.find<QLabel>("Narration")->text().toStdString(); }

    static void verifyNothingOverlaps(const MapFrame& frame)
    {
        std::vector<QRectF> all;
        std::ranges::transform(frame.tiles, std::back_inserter(all), &MapTile::rect);
        std::ranges::transform(frame.producers, std::back_inserter(all), &MapBox::rect);
        std::ranges::transform(frame.groups, std::back_inserter(all), &MapGroupBox::rect);
        for (const QRectF& rect : all) {
            QVERIFY(QRectF({}, frame.options.size).contains(rect));
            QCOMPARE(std::ranges::count_if(all, [&](const QRectF& other) { return other.intersects(rect); }), 1);
        }
    }

private Q_SLOTS:
    void aReassignmentAddsAReplicaBeforeItRemovesOne()
    {
        Desk desk;
        openSmallCluster(desk);
        desk.choose("Add a broker");
        const std::size_t replicas = stillFrame(desk).tiles.size();
        desk.choose("Reassign a partition");
        desk.click("Broker 1");
        desk.click("Broker 4");
        desk.click("Reassign");
        QCOMPARE(stillFrame(desk).tiles.size(), replicas + 1);
        VERIFY_CONTAINS(caption(desk), "from [1, 2, 3] to [2, 3, 4]");
        verifyNothingOverlaps(stillFrame(desk));

        run(desk, "wait 10s");
        QCOMPARE(stillFrame(desk).tiles.size(), replicas);
        QVERIFY(endsOfLines(stillFrame(desk), false).starts_with("2 2 3"));
    }
    void theFirstScreenOffersNoMapAndItsMenusStayPut()
    {
        Desk desk;
        desk.open();
        const auto isOffered = [&] {
            return std::ranges::any_of(desk.window->findChildren<QPushButton*>(), [](const QPushButton* it) {
                return it->isVisible() && it->accessibleName() == "Cluster map";
            });
        };
        const auto placesOfMenus = [&] {
            const auto* bar = desk.window->findChild<QMenuBar*>();
            QList<QRect> places;
            for (QAction* menu : bar->actions()) {
                if (menu->iconText() != "Brokers")
                    places << bar->actionGeometry(menu);
            }
            return places;
        };
        QVERIFY(!isOffered());
        const auto before = placesOfMenus();
        run(desk, "create t replicas=3");
        QVERIFY(isOffered());
        QCOMPARE(placesOfMenus(), before);
    }

    void linesFollowTheLeadersWhenABrokerIsStoppedWhereItIsDrawn()
    {
        Desk desk;
        openSmallCluster(desk);
        QCOMPARE(stillFrame(desk).tiles.size(), 15U);
        COMPARE_TEXT(endsOfLines(stillFrame(desk), true), "1 2 3 1 2");
        desk.click("Stop or start broker 2");
        COMPARE_TEXT(endsOfLines(stillFrame(desk), true), "1 3 3 1 3");
        COMPARE_TEXT(endsOfLines(stillFrame(desk), false), "1 3 3 1 3");
        VERIFY_CONTAINS(caption(desk), "Broker 2 stopped, so 2 partitions have new leaders");
        const std::string spoken = describeMap(stillFrame(desk)).toStdString();
        VERIFY_CONTAINS(spoken, "3 brokers · 2 topics · 5 under-replicated partitions");
        VERIFY_CONTAINS(spoken, "Broker 2 is stopped");

        desk.click("Add a broker");
        QCOMPARE(stillFrame(desk).columns.size(), 4U);
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void membersAreAddedAndCrashedWhereTheyAreDrawn()
    {
        Desk desk;
        openSmallCluster(desk);
        clickAt(desk, stillFrame(desk).groups.at(1).add.center());
        run(desk, "wait 10s");
        QCOMPARE(stillFrame(desk).groups.at(1).boxes.size(), 2U);

        clickAt(desk, stillFrame(desk).groups.at(0).boxes.at(1).menu.center());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QTest::keyClick(menu, Qt::Key_C);
        QCOMPARE(std::ranges::count(stillFrame(desk).wires, true, &MapWire::isBroken), 1);
    }

    void aClickOpensAPartitionAndAButtonLeadsBack()
    {
        Desk desk;
        openSmallCluster(desk);
        const MapFrame frame = stillFrame(desk);
        const Strip strip = frame.stripOf(*frame.tileOf(1, 2));
        const Offset last = strip.offsets().end - 1;
        clickAt(desk, strip.cellRect(last).center());
        QTRY_VERIFY(desk.shown().topic->selected);
        QCOMPARE(desk.shown().topic->selected->offset, last);
        QCOMPARE(desk.window->model().selectedPartition(), 1);
        QCOMPARE(desk.stage().scene().replicas.size(), 3U);

        desk.click("Back to the cluster");
        map(desk).setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            QTest::keyClick(&map(desk), key);
        desk.settle();
        COMPARE_TEXT(desk.window->model().topicName(), "payments");
    }

    void noRecordOnItsWayCoversACell()
    {
        Desk desk;
        openSmallCluster(desk);
        for (const QSize size : {QSize(1024, 700), QSize(1280, 720), QSize(1920, 1080)}) {
            desk.window->resize(size);
            const MapFrame frame = stillFrame(desk);
            verifyNothingOverlaps(frame);
            for (std::size_t wire = 0; wire < frame.wires.size(); ++wire) {
                for (int percent = 0; percent <= 100; percent += 2) {
                    const QRectF chip = frame.chipOf({wire, percent / 100.0, "a-rather-long-key"});
                    for (const MapTile& tile : frame.tiles)
                        QVERIFY2(!tile.topic || !chip.intersects(frame.stripOf(tile).rect),
                                 concat(size.width(), " ", wire, " ", percent).c_str());
                }
            }
        }
    }

    void aLargeClusterIsFoldedAndNothingIsLeftOut()
    {
        Desk desk;
        desk.open();
        std::string script = "pause; delete orders";
        for (int number = 0; number < 50; ++number)
            append(script, "; create t", number, " partitions=2 replicas=", number == 0 ? 5 : 3, "; produce t", number);
        for (int number = 0; number < 60; ++number)
            append(script, "; add-member t", number % 50, number < 30 ? " class" : concat(" g", number));
        run(desk, script + "; wait 10s; show t0; show cluster");
        for (const QSize size : {QSize(1024, 700), QSize(1920, 1080), QSize(1280, 720)}) {
            desk.window->resize(size);
            const MapFrame frame = stillFrame(desk);
            verifyNothingOverlaps(frame);
            std::size_t replicas = 0;
            std::size_t producers = 0;
            std::size_t groups = 0;
            for (const MapTile& tile : frame.tiles)
                replicas += static_cast<std::size_t>(tile.count());
            for (const MapBox& box : frame.producers)
                producers += box.clients.size();
            for (const MapGroupBox& box : frame.groups)
                groups += box.groups.size();
            COMPARE_TEXT(concat(replicas, " ", producers, " ", groups), "304 50 31");
        }
        // Clicks on the last row page through all the topics.
        QSet<QString> seen;
        for (int page = 0; page < 20; ++page) {
            const MapFrame frame = map(desk).frame();
            for (const MapRow& row : frame.rows)
                seen << QString::fromStdString(row.where.topic);
            QTest::mouseClick(&map(desk), Qt::LeftButton, {}, frame.tiles.back().rect.center().toPoint());
        }
        QCOMPARE(seen.size(), 51);
    }

    void aClickerFollowsARecordToItsCommit()
    {
        Desk desk;
        openSmallCluster(desk);
        run(desk, "speed 10; resume");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        desk.click("Follow a record");
        for (int stop = 1; stop <= 8; ++stop) {
            QTRY_VERIFY(desk.snapshot().journey && desk.snapshot().journey->stopsPassed() == stop
                        && desk.snapshot().time.isPaused);
            desk.settle();
            VERIFY_CONTAINS(caption(desk),
                            desk.snapshot().journey->at(desk.snapshot().journey->current).narration.headline);
            QCOMPARE(desk.clipped().join(", "), "");
            desk.press({Qt::Key_PageDown});
        }
        QTRY_VERIFY(!desk.snapshot().journey && !desk.snapshot().time.isPaused);
    }

    void aClickerGetsThroughTheClusterLessonsInAFewClicks()
    {
        Desk desk;
        desk.open();
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        for (const char* lesson : {"27  The life", "28  A broker", "29  On call"}) {
            desk.choose(lesson);
            const auto isOver = [&] {
                return desk.snapshot().lesson->step == 2
                       && desk.snapshot().lesson->phase == LessonState::Phase::Explain;
            };
            for (int click = 0; click < 20 && !isOver(); ++click)
                desk.press({Qt::Key_PageDown});
            QVERIFY2(isOver(), lesson);
        }
    }

    void aFollowedRecordWaitsForTheStudent()
    {
        Desk desk;
        desk.open();
        desk.choose("27  The life");
        desk.window->model().inClassroom([](Classroom& room) { room.goToStep(1); });
        desk.settle();
        desk.click("They fetch it from the leader");
        desk.click("Try it");
        QVERIFY(desk.snapshot().time.isPaused);
        QVERIFY(!desk.snapshot().journey->at(JourneyStop::Followers).hasHappened);
    }

    void theMapGoesBackWithASandbox()
    {
        Desk desk;
        desk.open();
        desk.choose("Free sandbox");
        run(desk, "pause; create t replicas=3; show cluster; stop-broker 1");
        QCOMPARE(stillFrame(desk).map->health.underReplicated, 1);
        desk.click("Step back");
        QCOMPARE(stillFrame(desk).map->health.underReplicated, 0);
        desk.choose("Leave the sandbox");
        QVERIFY(desk.window->model().showsTopic());
    }

    void aPresenterChoosesTheGroupAndReachesTheBrokers()
    {
        Desk desk;
        desk.open();
        run(desk, "pause; create t partitions=2 replicas=2; add-member t a; add-member t b; show t");
        desk.press({"F11"});
        desk.window->resize(1280, 720);
        QMenu* groups = desk.find<QPushButton>("Group")->menu();
        Q_EMIT groups->aboutToShow();
        groups->actions().at(1)->trigger();
        desk.settle();
        COMPARE_TEXT(desk.window->model().lane()->group, "b");
        QVERIFY(desk.find<QPushButton>("Brokers")->menu()->actions().size() > 2);
        desk.click("Metrics");
        QVERIFY(desk.snapshot().metrics);
        QCOMPARE(desk.clipped().join(", "), "");
    }

    void eachTopicKeepsHowItsBytesAreShown()
    {
        Desk desk;
        desk.open();
        run(desk, "create t; produce t key=1234 1; produce orders key=1234 1; show t");
        const auto keyOnStage = [&] { return desk.shown().topic->strip.records.at(0).key.value_or(""); };
        desk.choose("Key as a big-endian integer");
        COMPARE_TEXT(keyOnStage(), "825373492");
        run(desk, "show orders");
        COMPARE_TEXT(keyOnStage(), "1234");
        run(desk, "show t");
        COMPARE_TEXT(keyOnStage(), "825373492");
        run(desk, "show t key=hex; show cluster");
        desk.press({"Ctrl+4"});
        COMPARE_TEXT(keyOnStage(), "0x31323334");
    }
};

MINIKAFKA_SUITE(MapWindowTest)
#include "map_window_test.moc"
