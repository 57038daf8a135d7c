// A *service* is a program that reads one topic and writes another. These are the choices that make one.
#pragma once

#include "core/base/io/clock.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace minikafka {

enum class Operation { Copy, Filter, Rekey, Count, Sum, Join };
inline constexpr std::string_view operationNames = "copy|filter|rekey|count|sum|join";

/// A service takes three steps for each batch of records, and can crash between any two of them.
enum class ServiceStep { Read, Write, Commit };
inline constexpr std::string_view serviceStepNames = "read|write|commit";

enum class Guarantee {
    AtMostOnce,  ///< Read, commit, write. A crash after the commit loses the batch.
    AtLeastOnce, ///< Read, write, commit. A crash after the write repeats the batch.
    ExactlyOnce, ///< The writes and the commit are one transaction. A crash leaves neither.
};
inline constexpr std::string_view guaranteeNames = "at-most-once|at-least-once|exactly-once";

[[nodiscard]] inline std::string_view labelOf(Guarantee guarantee)
{
    return std::array{"at most once", "at least once", "exactly once"}.at(static_cast<std::size_t>(guarantee));
}

/// Whether the service sends a mail for each record. No real mail is sent: a counter plays the mail server. It stands
/// for any effect outside Kafka, which no transaction can undo.
enum class Mail {
    Off,
    Each, ///< Each time that a record is processed.
    Once, ///< With an idempotency key, by which the mail server knows a repeat.
};
inline constexpr std::string_view mailNames = "off|each|once";

struct ServiceSettings {
    static constexpr int maxInstances = 8;
    static constexpr std::int64_t mostRecordsInPoll = 10'000;
    static constexpr Milliseconds slowestPace{3'000};
    static constexpr Milliseconds longestWindow{31LL * 24 * 3'600'000};

    std::string from;
    std::string name; ///< It is also the name of the service's consumer group.
    std::string to = {};

    Operation operation = Operation::Copy;
    std::string field = "amount";           ///< What Filter tests, and what Sum adds up.
    std::optional<double> above = {};       ///< For Filter.
    std::optional<std::string> equals = {}; ///< For Filter.
    std::string by = {};                    ///< The field that Rekey, Count and Sum use as the key.
    Milliseconds window{0};                 ///< For Count and Sum. With 0 there are no windows.
    Milliseconds grace{0};                  ///< How long after its end a window still takes records.
    std::string timeField = {};             ///< It holds a time in seconds. Without it, the timestamp counts.
    std::string table = {};                 ///< The topic that Join looks keys up in.

    Guarantee guarantee = Guarantee::AtLeastOnce;
    Mail mail = Mail::Off;
    int instances = 1;
    std::int64_t maxPollRecords = 100;
    Milliseconds pace{400};                  ///< The pause after each step, so that a class can follow.
    Milliseconds transactionTimeout{10'000}; ///< The default is that of Kafka Streams.

    bool operator==(const ServiceSettings&) const = default;

    [[nodiscard]] bool aggregates() const { return operation == Operation::Count || operation == Operation::Sum; }

    /// The topic from which its table is built. Empty if it has no table.
    [[nodiscard]] std::string stateTopic() const
    {
        return aggregates() ? name + "-changelog" : operation == Operation::Join ? table : "";
    }
};

/// A crash or a freeze that happens once, when an instance next finishes that step.
struct PlannedFault {
    ServiceStep after = ServiceStep::Write;
    bool freezes = false;

    bool operator==(const PlannedFault&) const = default;
};

} // namespace minikafka
