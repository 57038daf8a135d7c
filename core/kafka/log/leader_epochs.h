// Which leader wrote which part of a log.
//
// Each change of leader begins a new *epoch*, and the leader stamps its epoch on every batch. A replica notes the first
// offset of each epoch in a small file, `leader-epoch-checkpoint`:
//
//     0        the file's version
//     2        the number of entries
//     0 0      epoch 0 starts at offset 0
//     1 7      epoch 1 starts at offset 7
//
// One epoch has one leader, which gives out each offset once. So if two replicas have the same epoch at an offset, they
// have the same record there, and the same log up to there. That is how a returning replica finds out what to cut.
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

    /// Nothing, if it is not in Kafka's format.
    [[nodiscard]] static std::optional<LeaderEpochs> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// It does nothing unless `epoch` is newer than all others. One that ended with no record is dropped.
    void begin(int epoch, Offset start);
    /// What is left when the log ends at `end`.
    [[nodiscard]] LeaderEpochs before(Offset end) const;

    /// -1 before the first.
    [[nodiscard]] int epochAt(Offset offset) const;
    /// Where the first epoch after `epoch` starts, or else `logEnd`.
    [[nodiscard]] Offset endOf(int epoch, Offset logEnd) const;
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }

    bool operator==(const LeaderEpochs&) const = default;

private:
    std::vector<Entry> m_entries; ///< Epochs and starts both rise.
};

/// Up to where two logs hold the same records. What the follower has from there on is its *divergent tail*.
[[nodiscard]] Offset agreedEnd(const LeaderEpochs& leader, Offset leaderEnd, const LeaderEpochs& follower,
                               Offset followerEnd);

} // namespace minikafka
