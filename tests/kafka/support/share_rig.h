// A broker on a disk in memory, and short calls for the share group "w" on it.
#pragma once

#include "tests/kafka/support/transaction_rig.h"

namespace minikafka::testing {

class ShareRig : public TransactionRig {
public:
    using TransactionRig::TransactionRig;

    [[nodiscard]] ShareGroups& shares() const { return *broker->shareProtocol(); }
    [[nodiscard]] static ShareWorker worker(const std::string& name) { return {name, {name, true}}; }

    /// One record for each of the letters, which is its key and its value.
    void fill(std::string_view letters, const TopicPartition& where = {"t", 0})
    {
        for (const char letter : letters)
            mustSucceed(sendPlainly(where, std::string(1, letter)));
    }

    /// Makes the topic "t", fills it, and lets the group begin to read it.
    void begin(std::string_view letters, const SettingChanges& settings = {}, const SettingChanges& ofTopic = {},
               int replicas = 1)
    {
        mustSucceed(create("t", ofTopic, 1, replicas));
        fill(letters);
        mustSucceed(shares().configure(Origin::Http, "w", settings));
        mustSucceed(shares().open(Origin::Http, "w", "t"));
    }

    /// Answers as "0 1 2x2": offsets, each with its delivery count if that is above 1.
    std::string acquire(const std::string& name, std::int64_t count,
                        AcquireRequest::Mode mode = AcquireRequest::Mode::Records) const
    {
        const auto all
            = shares().acquire(Origin::Http, {"w", worker(name), {{"t", 0}}, count, limits::maxFetchBytes, mode});
        if (!all || all->empty() || all->front().error)
            return !all ? all.error().message : all->empty() ? "" : all->front().error->message;
        return joined(all->front().records(), " ", [](const AcquiredRecord& it) {
            return concat(it.offset, it.deliveryCount > 1 ? concat("x", it.deliveryCount) : "");
        });
    }

    Result<void> answer(const std::string& name, OffsetRange offsets,
                        AcknowledgeType type = AcknowledgeType::Accept) const
    {
        return shares().acknowledge(Origin::Http, {"w", name, {"t", 0}, {{offsets, type}}});
    }

    [[nodiscard]] SharePartitionInfo state() const
    {
        return broker->describeShareGroup("w", "t").value().partitions.at(0);
    }

    /// The start offset, and the first three letters of each state in flight: "4: ava ack acq".
    [[nodiscard]] std::string picture() const
    {
        const SharePartitionInfo known = state();
        std::string text = concat(known.startOffset, ":");
        for (Offset offset = known.startOffset; offset < known.endOffset(); ++offset)
            append(text, " ", nameOf(known.at(offset)->state).substr(0, 3));
        return text;
    }
};

} // namespace minikafka::testing
