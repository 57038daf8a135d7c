// The choices that whoever writes a consumer has to make. They are part of its program, so a crash keeps them.
#pragma once

#include "core/kafka/record/record.h"

namespace minikafka {

/// Processing and committing are two steps, and a crash can come between them. Their order decides what that costs.
enum class CommitMode {
    Manual, ///< Only when told to.
    Before, ///< At most once: a crash loses records.
    After,  ///< At least once: a crash repeats records.
    Timer,  ///< Like `enable.auto.commit`: a crash repeats what was read since the timer last fired.
};

/// What to do with a record that has no amount to add up.
enum class PoisonPolicy { Accept, Crash, DeadLetter };

/// `auto.offset.reset`: where to start with no commit, or when the place to read from lies outside the log.
enum class OffsetReset {
    Earliest, ///< Our default.
    Latest,   ///< Kafka's default: skip all that is there.
    None,     ///< Fail.
};

struct CrashPoint {
    enum class When { Never, Before, After };
    When when = When::Never;
    Offset offset = 0; ///< The consumer dies just before or after processing this record, once.

    bool operator==(const CrashPoint&) const = default;
};

struct ConsumerSettings {
    CommitMode commit = CommitMode::Manual;
    Milliseconds commitInterval{5'000}; ///< Kafka's default `auto.commit.interval.ms`.
    bool skipsDuplicates = false;
    PoisonPolicy poison = PoisonPolicy::Accept;
    CrashPoint crash;
    OffsetReset reset = OffsetReset::Earliest;

    bool operator==(const ConsumerSettings&) const = default;
};

} // namespace minikafka
