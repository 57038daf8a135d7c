// What a leader knows of its followers, and what it concludes: the high watermark, and who is in sync. No I/O.
//
// A follower never reports that it has stored something. It just fetches again, and the offset that it asks for is its
// log end. So the leader's knowledge is always one fetch old, and the watermark moves only after that next fetch.
//
// Being in sync is a matter of time and not of distance: a follower may be any number of records behind, so long as it
// had all of the leader's at some moment in the last replica.lag.time.max.ms.
#pragma once

#include "core/kafka/api/broker_set.h"
#include "core/kafka/record/record.h"

#include <map>

namespace minikafka {

class Leader {
public:
    /// Its epoch began at `epochStart`. The followers that are `inSync` have until the lag time is up to show it.
    Leader(Offset epochStart, Offset logEnd, BrokerSet inSyncFollowers, Milliseconds now);

    void noteAppend(Offset logEnd, Milliseconds now);
    void noteFetch(int follower, Offset offset, Milliseconds now);
    /// It has been sent all that there is.
    void noteAnswer(int follower, Milliseconds now);
    void noteJoin(int follower, Milliseconds now);
    void forget(int follower) { m_followers.erase(follower); }

    /// The lowest log end among those that it waits for. Nothing until each of them has fetched.
    [[nodiscard]] std::optional<Offset> lowestEnd() const;
    /// It must have all that consumers may have seen, and all that earlier leaders may have let them see.
    [[nodiscard]] bool mayJoin(int follower, Offset highWatermark) const;

    /// For how long it has lacked something. Nothing if it lacks nothing, or is not waited for.
    [[nodiscard]] std::optional<Milliseconds> lagOf(int follower, Milliseconds now) const;
    [[nodiscard]] std::optional<Offset> knownEndOf(int follower) const;

private:
    struct Progress {
        std::optional<Offset> logEnd;
        /// When it last had everything. While there is such a time the watermark waits for it, even before it is in
        /// the in-sync set: under steady load it could otherwise never reach the watermark.
        std::optional<Milliseconds> caughtUpAt;
        Offset sentUpTo = INT64_MAX;
        Milliseconds sentAt{0};
    };

    Offset m_epochStart;
    Offset m_logEnd;
    std::map<int, Progress> m_followers;
};

} // namespace minikafka
