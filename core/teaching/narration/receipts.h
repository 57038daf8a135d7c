// Compares the responses that producers got with what later happened to their records. A real producer cannot see this:
// it gets one acknowledgement, and is not informed if a leader election later loses the record.
#pragma once

#include "core/kafka/api/cluster.h"

#include <deque>
#include <map>

namespace minikafka {

struct ReceiptLine {
    enum class Tone { Open, Safe, AtRisk, Refused, Lost };

    std::uint64_t ticket = 0;
    std::string write;   ///< "offset 9 · acks=all".
    std::string verdict; ///< "waiting for Broker 2".
    Tone tone = Tone::Open;

    bool operator==(const ReceiptLine&) const = default;
};

/// `retries` counts requests. The other fields count records.
struct ReceiptTotals {
    std::int64_t acknowledged = 0;
    std::int64_t lost = 0; ///< Acknowledged records that were then lost.
    std::int64_t waiting = 0;
    std::int64_t retries = 0;
};

class Receipts {
public:
    /// The receipts kept for each topic. If an older write is lost, we do not notice.
    static constexpr std::size_t maxKept = 1'000;
    static constexpr std::size_t maxLines = 100;

    void observe(const Event& event);
    /// Returns the latest receipts, newest first. Lost writes stay on the list longer than other writes.
    [[nodiscard]] std::vector<ReceiptLine> lines(const TopicInfo& topic, const ClusterInfo& cluster) const;
    [[nodiscard]] ReceiptTotals totals(const std::string& topic) const;
    /// From now on, the totals leave out the retries and the losses that have happened so far.
    void startCounting();

private:
    struct Receipt {
        int partition = 0;
        event::ProduceOutcome outcome;
        std::int64_t gone = 0; ///< How many of this write's last records are missing from the leader's log.
        bool counts = true;

        [[nodiscard]] bool isAcknowledged() const;
        void addTo(ReceiptTotals& sum) const;
    };
    struct TopicReceipts {
        std::deque<Receipt> receipts; ///< Sorted by ticket.
        std::uint64_t lastTicket = 0;
        ReceiptTotals dropped;
    };

    void noteOutcome(TopicReceipts& book, int partition, const event::ProduceOutcome& outcome);
    [[nodiscard]] static ReceiptLine describe(const Receipt& receipt, const TopicInfo& topic,
                                              std::span<const ReplicaInfo> replicas);

    std::map<std::string, TopicReceipts> m_books;
};

} // namespace minikafka
