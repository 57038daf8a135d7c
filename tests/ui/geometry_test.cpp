#include "tests/kafka/support/suite.h"
#include "ui/panels/charts/chart_data.h"
#include "ui/stage/strip/flags.h"
#include "ui/stage/topic/camera.h"
#include "ui/stage/topic/motion.h"

using namespace minikafka::ui;

class GeometryTest : public QObject {
    Q_OBJECT

private:
    static Camera cameraOn(Offset highWatermark)
    {
        Camera camera;
        camera.frame(StageLayout::of({780, 290}, {}), {.highWatermark = highWatermark}, false, false, {});
        return camera;
    }

private Q_SLOTS:
    void aFlagSnapsToTheNearestBoundaryInTheLog()
    {
        const Viewport view{5000000000.0, 50, 100, 600};
        QCOMPARE(view.nearestBoundary(224, 0, 6000000000), 5000000002);
        QCOMPARE(view.nearestBoundary(226, 0, 6000000000), 5000000003);
        QCOMPARE(view.nearestBoundary(590, 0, 5000000004), 5000000004);
    }

    void aBannerTurnsRoundRatherThanLeaveTheStage()
    {
        QCOMPARE(bannerLeft(300, 90, Side::Left, 100, 600), 210);
        QCOMPARE(bannerLeft(120, 90, Side::Left, 100, 600), 120);
        QCOMPARE(bannerLeft(580, 90, Side::Right, 100, 600), 490);
    }

    void manyStripsShareOneHitTestAndNeedNoWindow()
    {
        std::vector<Strip> strips(3);
        for (int row = 0; Strip & strip : strips) {
            strip.where = {"t", row};
            strip.log = {.logStartOffset = 100, .highWatermark = 104};
            strip.highWatermarkAt = 104;
            strip.rect = {50, 30.0 * row++, 200, 20};
            strip.viewport = {100, 20, 50, 250};
        }
        Flag flag = commitFlag(strips[1], "g", 102, false, Qt::red);
        placePin(flag, strips[1], 102, strips[1].rect);
        strips[1].flags = {flag};

        QCOMPARE(hitTest(strips, {95, 70}).strip, 2U);
        QCOMPARE(hitTest(strips, {95, 70}).offset, 102);
        QCOMPARE(hitTest(strips, {92, 40}).flag->id, (FlagId{{"t", 1}, "g", FlagKind::Committed}));
        QVERIFY(!hitTest(strips, {92, 25}).strip);
        QVERIFY(strips[0].cellRect(104).width() < 0); // Nothing sticks out of a strip that is not clipped.
    }

    void zoomKeepsWhatIsUnderThePointer()
    {
        Camera camera = cameraOn(1000);
        camera.scrollTo(400);
        const double under = camera.destination().offsetAt(333);
        camera.zoomBy(0.3, 333);
        QCOMPARE(camera.destination().offsetAt(333), under);
    }

    void scrollingAwayStopsFollowingAndScrollingBackResumes()
    {
        Camera camera = cameraOn(1000);
        QCOMPARE(camera.destination().first, 990);
        camera.scrollTo(-50);
        QCOMPARE(camera.destination().first, 0);
        QVERIFY(!camera.followsEnd());
        camera.scrollTo(5000);
        QVERIFY(camera.followsEnd());
    }

    void theWholeOfAHugeLogIsAFewHundredBands()
    {
        Camera camera = cameraOn(10000000);
        camera.showWholeLog();
        QCOMPARE(camera.destination().span(), 10000000);
        const View wanted = camera.wantedView(true);
        QVERIFY(wanted.span / wanted.bandSize < 400);
    }

    void aSecondChangeReplacesTheFirstInsteadOfQueueing()
    {
        StageMotion motion;
        motion.followHighWatermark(0, Milliseconds(0));
        motion.followHighWatermark(1, Milliseconds(1000));
        QVERIFY(motion.highWatermark(Milliseconds(1050)) < 1);
        for (int frame = 1; frame <= 100; ++frame)
            motion.followHighWatermark(Offset(frame) * 500, Milliseconds(1000 + (16 * frame)));
        QCOMPARE(motion.highWatermark(Milliseconds(2600)), 50000);
        QVERIFY(!motion.isMoving(Milliseconds(2600) + Flash::duration));
    }

    void axesHaveWholeNumbers()
    {
        using Ticks = std::vector<std::int64_t>;
        QCOMPARE(wholeTicks(0, 0), (Ticks{0, 1, 2, 3, 4}));
        QCOMPARE(wholeTicks(2, 13), (Ticks{0, 5, 10, 15}));
        QCOMPARE(wholeTicks(9999990, 10000003), (Ticks{9999990, 9999995, 10000000, 10000005}));
        QVERIFY(wholeTicks(INT64_MIN, INT64_MAX).size() < 7);
    }

    void fiveMinutesOfTalkScrollOnlyTheTimeAxis()
    {
        const HistoryTable table{"t", {"g"}, {{0, 0, 0, {{}}}, {1, 1000, 10, {{}}}, {2, 2000, 10, {3}}}};
        const ChartData byAction = chartData(table, ChartKind::Lag, ChartAxis::ByAction, 302000);
        QCOMPARE(byAction.x, (std::vector<double>{0, 1, 2}));
        QCOMPARE(byAction.lines.at(0).values, (std::vector<std::optional<std::int64_t>>{{}, {}, 7}));
        QCOMPARE(chartData(table, ChartKind::Offsets, ChartAxis::ByTime, 302000).x, std::vector<double>{0});
        QCOMPARE(chartData(table, ChartKind::Offsets, ChartAxis::ByTime, 3000).x,
                 (std::vector<double>{57000, 58000, 59000}));
    }

    void aGroupsNameStaysTextInCsv()
    {
        const HistoryTable table{"t", {"=1+1,\"x\""}, {{0, 0, 4, {{}}}, {1, 1500, 4, {1}}}};
        QCOMPARE(historyCsv(table), "action,time,high_watermark,\"committed =1+1,\"\"x\"\"\",\"lag =1+1,\"\"x\"\"\"\r\n"
                                    "0,1970-01-01T00:00:00.000Z,4,,\r\n1,1970-01-01T00:00:01.500Z,4,1,3\r\n");
    }
};

MINIKAFKA_SUITE(GeometryTest)
#include "geometry_test.moc"
