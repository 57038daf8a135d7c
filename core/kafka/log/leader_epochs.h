// Which leader wrote which part of a log.
//
// Each change of leader begins a new *epoch*, and the leader writes its epoch into every batch. A replica stores the
// first offset of each epoch in a small file, `leader-epoch-checkpoint`:
//
//     0        the file's version
//     2        the number of entries
//     0 0      epoch 0 starts at offset 0
//     1 7      epoch 1 starts at offset 7
//
// An epoch has one leader, which assigns each offset once. So if two replicas have the same epoch at an offset, their
// logs are equal up to and including that offset. A returning replica uses this to find out where to truncate its log.
#pragma once

#include "core/kafka/record/record.h"

#include <string_view>

namespace minikafka {

class LeaderEpochs {
public:
    static constexpr std::string_view fileName = "leader-epoch-checkpoint";

    struct Entry {
        int epoch = 0;
        Offset start = 0;

        bool operator==(const Entry&) const = default;
    };

    struct End {
        int epoch = -1;
        Offset offset = -1;
    };

    /// Returns nothing if `text` is not in Kafka's format.
    [[nodiscard]] static std::optional<LeaderEpochs> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// Starts `epoch` at `start`, unless it is not newer than all the others. Drops earlier epochs that have no record.
    void begin(int epoch, Offset start);
    /// Returns the epochs that remain if the log is truncated at `end`.
    [[nodiscard]] LeaderEpochs before(Offset end) const;

    /// Returns the epoch that contains `offset`, or -1 if `offset` is before the first epoch.
    [[nodiscard]] int epochAt(Offset offset) const;
    /// Returns the offset at which the first epoch after `epoch` starts, or `logEnd` if there is none.
    [[nodiscard]] Offset endOf(int epoch, Offset logEnd) const;
    /// Answers a client that has read records of `epoch`, and asks how far that epoch goes in this log. The answer has
    /// the last epoch of this log that is not later than `epoch`. Nothing if the client's epoch is newer than all.
    [[nodiscard]] std::optional<End> lookUp(int epoch, Offset logEnd) const;

    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }

    bool operator==(const LeaderEpochs&) const = default;

private:
    std::vector<Entry> m_entries; ///< Epochs and starts both rise.
};

/// Returns the offset up to which two logs are equal. The follower's records from there on are its *divergent tail*.
[[nodiscard]] Offset agreedEnd(const LeaderEpochs& leader, Offset leaderEnd, const LeaderEpochs& follower,
                               Offset followerEnd);

} // namespace minikafka
