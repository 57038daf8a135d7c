// A set of brokers. Brokers are numbered from 1. Each replica of a partition is on a different broker.
#pragma once

#include <bit>
#include <initializer_list>
#include <span>
#include <vector>

namespace minikafka {

inline constexpr int maxBrokers = 5;

/// The brokers that hold a partition's replicas. The first is the *preferred* leader. Elections try them in this order.
using Assignment = std::vector<int>;

class BrokerSet {
public:
    BrokerSet() = default;
    BrokerSet(std::initializer_list<int> brokers) : BrokerSet(std::span(brokers)) {}
    explicit BrokerSet(std::span<const int> brokers)
    {
        for (const int broker : brokers)
            add(broker);
    }

    void add(int broker) { m_bits |= bitOf(broker); }
    [[nodiscard]] bool contains(int broker) const { return (m_bits & bitOf(broker)) != 0; }
    [[nodiscard]] int size() const { return std::popcount(m_bits); }
    [[nodiscard]] bool isEmpty() const { return m_bits == 0; }

    /// Returns the broker numbers in rising order.
    [[nodiscard]] std::vector<int> list() const
    {
        std::vector<int> brokers;
        for (int broker = 1; broker <= maxBrokers; ++broker) {
            if (contains(broker))
                brokers.push_back(broker);
        }
        return brokers;
    }

    /// Returns the brokers that pass `test`.
    [[nodiscard]] BrokerSet where(auto test) const
    {
        BrokerSet found;
        for (int broker = 1; broker <= maxBrokers; ++broker)
            found.m_bits |= contains(broker) && test(broker) ? bitOf(broker) : 0;
        return found;
    }

    BrokerSet operator&(BrokerSet other) const { return BrokerSet(m_bits & other.m_bits); }
    BrokerSet operator|(BrokerSet other) const { return BrokerSet(m_bits | other.m_bits); }
    BrokerSet operator-(BrokerSet other) const { return BrokerSet(m_bits & ~other.m_bits); }
    bool operator==(const BrokerSet&) const = default;

private:
    explicit BrokerSet(unsigned bits) : m_bits(bits) {}
    static unsigned bitOf(int broker) { return broker >= 1 && broker <= maxBrokers ? 1U << unsigned(broker) : 0; }

    unsigned m_bits = 0;
};

/// Where a partition's replicas are, and where they are to be. A *reassignment* first adds the new replicas. It removes
/// the old ones only when the new ones are in sync, so the partition never has fewer replicas than before.
struct ReplicaPlacement {
    Assignment current;
    Assignment target = {}; ///< Empty unless the partition is being reassigned.

    bool operator==(const ReplicaPlacement&) const = default;

    [[nodiscard]] bool isMoving() const { return !target.empty(); }
    [[nodiscard]] BrokerSet adding() const { return BrokerSet(target) - BrokerSet(current); }
    [[nodiscard]] BrokerSet removing() const
    {
        return isMoving() ? BrokerSet(current) - BrokerSet(target) : BrokerSet{};
    }

    /// Every broker that has a replica now. As in Kafka, those of the target come first.
    [[nodiscard]] Assignment all() const
    {
        Assignment brokers = target;
        for (const int broker : current) {
            if (!BrokerSet(target).contains(broker))
                brokers.push_back(broker);
        }
        return brokers;
    }
};

} // namespace minikafka
