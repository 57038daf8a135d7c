// What a leader knows of its followers, and what it concludes: the high watermark, and who is in sync. No I/O.
//
// A follower never reports that it has stored something. It just fetches again, and the offset that it asks for is its
// log end. So the leader's knowledge is always one fetch old, and the watermark moves only after that next fetch.
//
// Being in sync depends on time, not on distance. A follower may be any number of records behind, if it had all of the
// leader's records at some moment in the last replica.lag.time.max.ms.
#pragma once

#include "core/kafka/api/broker_set.h"
#include "core/kafka/record/record.h"

#include <map>

namespace minikafka {

class Leader {
public:
    /// The leader's epoch began at `epochStart`. Each of `inSyncFollowers` gets the full lag time to catch up.
    Leader(Offset epochStart, Offset logEnd, BrokerSet inSyncFollowers, Milliseconds now);

    void noteAppend(Offset logEnd, Milliseconds now);
    void noteFetch(int follower, Offset offset, Milliseconds now);
    /// Notes that the leader has sent this follower everything up to the log end.
    void noteAnswer(int follower, Milliseconds now);
    void noteJoin(int follower, Milliseconds now) { m_followers[follower].caughtUpAt = now; }
    void forget(int follower) { m_followers.erase(follower); }

    /// The lowest log end of the leader and the followers that it waits for. Empty until each of them has fetched.
    [[nodiscard]] std::optional<Offset> lowestEnd() const;
    /// To join the in-sync set, a follower needs every record that this or an earlier leader may have shown a consumer.
    [[nodiscard]] bool mayJoin(int follower, Offset highWatermark) const
    {
        return knownEndOf(follower) >= std::max(highWatermark, m_epochStart);
    }

    /// How long ago the follower was last caught up. Empty if it is caught up now, or the leader does not wait for it.
    [[nodiscard]] std::optional<Milliseconds> lagOf(int follower, Milliseconds now) const;
    [[nodiscard]] std::optional<Offset> knownEndOf(int follower) const
    {
        const auto found = m_followers.find(follower);
        return found == m_followers.end() ? std::nullopt : found->second.logEnd;
    }

private:
    struct Progress {
        std::optional<Offset> logEnd;
        /// When the follower last had every record. While this is set, the high watermark waits for the follower, even
        /// before it joins the in-sync set. Otherwise, under steady load, it could never reach the high watermark.
        std::optional<Milliseconds> caughtUpAt;
        Offset sentUpTo = INT64_MAX;
        Milliseconds sentAt{0};
    };

    Offset m_epochStart;
    Offset m_logEnd;
    std::map<int, Progress> m_followers;
};

} // namespace minikafka
