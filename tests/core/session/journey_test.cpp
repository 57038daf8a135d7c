#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

/// Following one record.
class JourneyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noStopIsPassedBeforeItHasHappened()
    {
        Rig rig;
        rig.type("configure-brokers pace=1s; create t partitions=3 replicas=3");
        rig.clock.advance(3'000);
        VERIFY_CONTAINS(rig.type("produce t key=user-7 1; follow t"), "has a record with the key user-7");
        VERIFY_CONTAINS(rig.type("follow-step"), "chooses t-2. The key's hash is 696778364, and that % 3 is 2.");
        VERIFY_CONTAINS(rig.type("follow-step"), "Broker 3 appends it at offset 0");
        VERIFY_CONTAINS(rig.type("follow-step"), "Brokers 1 and 2 have not fetched it yet");
        VERIFY_CONTAINS(rig.type("follow-step"), "error: ");
        COMPARE_TEXT(rig.type("followed"), "3");

        rig.clock.advance(1'000);
        COMPARE_TEXT(rig.type("followed"), "4");
        VERIFY_CONTAINS(rig.type("follow-step"), "The high watermark is still 0");
        rig.clock.advance(1'000);
        VERIFY_CONTAINS(rig.type("follow-step"), "The producer is told: offset 0");
        VERIFY_CONTAINS(rig.type("follow-step"), "No consumer has fetched it yet");
        VERIFY_CONTAINS(rig.type("consume t g partition=2; follow-step"), "It is not committed yet");
        COMPARE_TEXT(rig.type("commit t g partition=2; followed"), "8");
        VERIFY_CONTAINS(rig.type("follow-step"), "error: The commit is the record's last stop.");
        VERIFY_CONTAINS(rig.type("follow-step LEADER"), "Broker 3 appends");
    }

    void aRecordThatAnElectionLosesGoesNoFurther()
    {
        Rig rig;
        rig.type("create t replicas=3; configure-producer t acks=1; pause-broker 1; produce t; follow t");
        rig.type("stop-broker 1; produce t");
        const Journey journey = rig.session->snapshot({}).journey.value();
        COMPARE_TEXT(journey.at(journey.current).narration.headline, "This record is lost");
        VERIFY_CONTAINS(rig.type("follow-step"), "error: This record is lost");
    }

    void aRetryAfterAnElectionIsFollowedToItsEnd()
    {
        Rig rig;
        rig.type("create t replicas=3; pause-broker 1; produce t key=a 1; produce t key=b 2; follow t; follow-step "
                 "leader; stop-broker 1");
        rig.clock.advance(5'000);
        VERIFY_CONTAINS(rig.type("follow-step leader"), "Its leader failed, so Broker 2 appends it at offset 1");
        VERIFY_CONTAINS(rig.type("follow-step acknowledgement"), "The producer is told: offset 1");
    }

    void anOldRecordSaysWhatIsNotKnown()
    {
        Rig rig;
        rig.type("create t; produce t count=3; commit t g 2");
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.type("follow t 1; follow-step acknowledgement"), "not on record");
        VERIFY_CONTAINS(rig.type("follow-step commit"), "g has committed 2");
        VERIFY_CONTAINS(rig.type("follow t 2; follow-step commit"), "error: No consumer has fetched it yet");
    }

    void whatCannotBeFollowedIsRefused()
    {
        Rig rig;
        VERIFY_CONTAINS(rig.type("create t; follow t"), "Produce a record first.");
        VERIFY_CONTAINS(rig.type("produce t; follow t 7"), "has no record at offset 7");
        VERIFY_CONTAINS(rig.type("follow-step"), "No record is being followed.");
        VERIFY_CONTAINS(rig.type("follow t; delete t; follow-step"), "No record is being followed.");
        VERIFY_CONTAINS(rig.type("create u partitions=2; produce u; follow u 0"), "partition");
    }
};

MINIKAFKA_SUITE(JourneyTest)
#include "journey_test.moc"
