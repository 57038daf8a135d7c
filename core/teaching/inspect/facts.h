// Answers to questions such as `lag orders analytics`, from the broker, the teaching clients and their ledgers. The
// console prints them, and a lesson's goals compare them with numbers. Asking changes nothing and causes no event.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/commands/command.h"
#include "core/teaching/inspect/group_view.h"
#include "core/teaching/inspect/receipts.h"

#include <set>

namespace minikafka {

struct Reading {
    /// They differ only where the question is about several offsets. None, as for a group that has no commit.
    std::optional<double> lowest;
    std::optional<double> highest;
    std::string text;
};

[[nodiscard]] Reading plain(std::optional<std::int64_t> number);
using NamedNumbers = std::initializer_list<std::pair<std::string_view, std::optional<std::int64_t>>>;
/// Nothing, if none has that name.
[[nodiscard]] std::optional<Reading> pick(const NamedNumbers& numbers, std::string_view fact);

class Facts {
public:
    Facts(Cluster& broker, const TeachingClients& clients, const HostedMembers* hosted = nullptr)
        : m_broker(broker)
        , m_clients(clients)
        , m_hosted(hosted)
    {
    }

    void observe(const Event& event);
    /// Sets the facts that count events, such as `crashes`, back to 0.
    void startCounting();
    void noteMeasured(const command::Measure& measure);
    [[nodiscard]] bool hasMeasured(Experiment experiment) const { return m_measured.contains(experiment); }

    /// `question` must hold an Ask.
    Result<Reading> measure(const Command& question);
    [[nodiscard]] const Receipts& receipts() const { return m_receipts; }
    [[nodiscard]] std::vector<std::string> topics();
    [[nodiscard]] std::vector<std::string> groupsOf(const std::string& topic);

    /// How many requests in Kafka's protocol have been served.
    std::function<std::int64_t()> kafkaRequests = [] { return 0; };
    /// Given only for a real cluster.
    std::function<BrokersResponse()> remoteBrokers;

private:
    struct GroupCounts {
        std::int64_t crashes = 0;
        std::int64_t commits = 0;
        std::int64_t resets = 0;
        std::int64_t autoResets = 0;
        std::int64_t poisonCrashes = 0;
        std::optional<Offset> commitAtCrash; ///< At the first.
    };
    struct TopicCounts {
        std::int64_t httpProduced = 0;
        std::int64_t httpConsumed = 0;
        std::int64_t httpFetches = 0;
        std::int64_t httpEmptyFetches = 0;
        std::int64_t httpCommits = 0;
        std::int64_t compressed = 0;
        std::int64_t producedWhilePaused = 0;
        std::int64_t deduplicated = 0;
        std::int64_t woken = 0;
        std::int64_t elections = 0;
        std::int64_t uncleanElections = 0;
        std::int64_t cut = 0;
        std::optional<Offset> found;
        bool isFoundInRebuilt = false;
        std::set<std::pair<int, Offset>> deletedIndexes; ///< By partition and segment.
        std::map<Corruption, std::int64_t> harms;
        std::map<std::string, GroupCounts> groups;
    };

    void observeRecords(const Event& event);
    void observeStorage(const Event& event);
    void observeMembers(const Event& event);
    void observeConsumer(const Event& event);
    [[nodiscard]] static std::optional<Reading> ofCounts(const GroupCounts& counts, std::string_view fact);
    Result<Reading> splitKeys(const TopicInfo& topic);
    std::optional<Reading> ofTopic(const std::string& topic, const command::Ask& ask, const PartitionInfo& partition);
    /// For a question that names no partition, where there are several; and for those about members.
    /// Says so, if `reading` is a figure of a log and some of `partitions` are offline.
    static Result<Reading> mindingOffline(Reading reading, std::string_view fact, const std::string& topic,
                                          std::span<const PartitionInfo> partitions);
    Result<Reading> ofWholeTopic(const Command& question);
    Result<Reading> ofMembers(const Command& question, const TopicInfo& topic);
    [[nodiscard]] static bool isAboutReplicas(std::string_view fact);
    void observeReplicas(const Event& event);
    [[nodiscard]] Reading ofBrokers() const;
    Result<Reading> ofReplicas(const Command& question);
    Result<Reading> ofAssignments(const Command& question);
    Result<Reading> settingsOf(const std::string& topic);
    Reading ofGroup(const Command& question, const CommittedResponse& broker);

    Cluster& m_broker; ///< It must answer a question before the call returns, which a Cluster in general need not.
    const TeachingClients& m_clients;
    const HostedMembers* m_hosted;
    Receipts m_receipts;
    std::map<std::string, TopicCounts> m_counts;
    std::map<std::string, std::int64_t> m_evictions; ///< These four by group.
    std::map<std::string, std::int64_t> m_ownerEvictions;
    std::map<std::string, std::set<std::string>> m_owners; ///< The members that were last given a partition.
    std::map<std::string, std::int64_t> m_fenced;
    std::set<int> m_pausedBrokers;
    std::optional<int> m_firstStarted;
    std::map<Experiment, std::int64_t> m_measured;
};

} // namespace minikafka
