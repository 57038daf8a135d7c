// What producers were told, set against what became of their records. No real producer can see this: it hears
// "acknowledged" once, and is not called back when an election loses the record.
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

/// All but `retries` count records.
struct ReceiptTotals {
    std::int64_t acknowledged = 0;
    std::int64_t lost = 0; ///< Of those.
    std::int64_t waiting = 0;
    std::int64_t retries = 0;
};

class Receipts {
public:
    /// For each topic. The loss of an older write goes unnoticed.
    static constexpr std::size_t maxKept = 1'000;
    static constexpr std::size_t maxLines = 100;

    void observe(const Event& event);
    /// The newest first. A lost write stays on the list when others of its age have dropped off.
    [[nodiscard]] std::vector<ReceiptLine> lines(const TopicInfo& topic, const Cluster& cluster) const;
    [[nodiscard]] ReceiptTotals totals(const std::string& topic) const;
    /// From now on the totals leave out what is over: retries, and losses so far.
    void startCounting();

private:
    struct Receipt {
        int partition = 0;
        event::ProduceOutcome told;
        std::int64_t gone = 0; ///< How many of its last records the leader's log lacks.
        bool counts = true;

        [[nodiscard]] bool isPromise() const;
        [[nodiscard]] ReceiptTotals share() const;
    };
    struct Book {
        std::deque<Receipt> receipts; ///< By ticket.
        ReceiptTotals dropped;
    };

    void noteOutcome(Book& book, int partition, const event::ProduceOutcome& told);
    [[nodiscard]] static ReceiptLine describe(const Receipt& receipt, const TopicInfo& topic,
                                              std::span<const ReplicaInfo> replicas);

    std::map<std::string, Book> m_books;
};

} // namespace minikafka
