// The choices that a student can make for the window's consumers. They are part of the consumer's program, so they
// survive a crash.
#pragma once

#include "core/kafka/client/consumer_config.h"

namespace minikafka {

/// Processing and committing are two steps, and a crash can come between them. Their order decides what goes wrong.
enum class CommitMode {
    Manual, ///< Only on a command.
    Before, ///< At most once: a crash loses records.
    After,  ///< At least once: a crash repeats records.
    Timer,  ///< Like `enable.auto.commit`: a crash repeats what was read since the timer last fired.
};

/// What to do with a record that has no amount to add up.
enum class PoisonPolicy { Accept, Crash, DeadLetter };

struct CrashPoint {
    enum class When { Never, Before, After };
    When when = When::Never;
    Offset offset = 0; ///< The consumer crashes once, just before or just after it processes this record.

    bool operator==(const CrashPoint&) const = default;
};

/// For a consumer that is assigned one partition.
struct ConsumerSettings {
    CommitMode commit = CommitMode::Manual;
    Milliseconds commitInterval{5'000}; ///< Kafka's default `auto.commit.interval.ms`.
    bool skipsDuplicates = false;
    PoisonPolicy poison = PoisonPolicy::Accept;
    CrashPoint crash;
    OffsetReset reset = OffsetReset::Earliest;
    Isolation isolation = Isolation::ReadCommitted;
};

/// For all the window's members of one group.
struct MemberSettings : ConsumerConfig {
    static constexpr Milliseconds longest{1'800'000};

    Milliseconds processing{200}; ///< For each record.
};

} // namespace minikafka
