#include "core/base/text/text.h"
#include "core/teaching/inspect/caption.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

namespace {

/// A caption that is given the news ten times a second, as a window's is.
struct CaptionedRig : Rig {
    Caption caption;
    Milliseconds now{0};

    std::string watch(int milliseconds)
    {
        for (const Milliseconds end = now + Milliseconds(milliseconds); now < end; now += Milliseconds(100)) {
            clock.advance(100);
            caption.take(session->snapshot({}).activity, false, now);
        }
        return caption.text().headline;
    }
};

} // namespace

class CaptionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anElectionIsToldWithItsCauseAndOutlastsRoutineFetches()
    {
        CaptionedRig rig;
        rig.type("create t replicas=3; add-member t g; keep-producing t rate=5");
        rig.watch(30'000);
        rig.type("stop-broker 1");
        COMPARE_TEXT(rig.watch(100), "Broker 1 stopped, so Broker 2 now leads t-0");
        COMPARE_TEXT(rig.watch(12'000), "Broker 1 stopped, so Broker 2 now leads t-0");
        QVERIFY(!contains(rig.watch(10'000), "stopped"));
    }

    void aRebalanceIsToldWithItsCause()
    {
        CaptionedRig rig;
        rig.type("create t partitions=2; add-member t g 2; keep-producing t rate=5");
        rig.watch(30'000);
        rig.type("crash-member t g 2");
        COMPARE_TEXT(rig.watch(24'000), "consumer-2 stopped sending heartbeats, so g has rebalanced");
    }

    void partitionsAreCountedOnceEach()
    {
        CaptionedRig rig;
        rig.type("create t partitions=3 replicas=3; pause-broker 3");
        for (int partition = 0; partition < 3; ++partition)
            rig.type(concat("produce t partition=", partition));
        COMPARE_TEXT(rig.watch(14'000), "Followers fell behind, so the ISR of 3 partitions shrank");
    }

    void aRoutineLineIsNotLeftOutOfDate()
    {
        CaptionedRig rig;
        rig.type("create t; add-member t g");
        rig.watch(30'000);
        rig.type("produce t count=40");
        VERIFY_CONTAINS(rig.watch(60'000), "40");
    }

    void itSpeaksOnlyOfWhatIsOnStage()
    {
        CaptionedRig rig;
        rig.type("create t; create u; produce u count=9; add-member u other; produce t");
        rig.caption.setScope({"t"});
        COMPARE_TEXT(rig.watch(30'000), "Appended offset 0");
        rig.caption.setScope({"u"});
        COMPARE_TEXT(rig.caption.text().headline, "");
    }
};

MINIKAFKA_SUITE(CaptionTest)
#include "caption_test.moc"
