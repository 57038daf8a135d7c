// One round of asking a cluster how its topics stand. Nothing in Kafka tells a client of a change, so we ask again and
// again.
#pragma once

#include "core/adapters/librdkafka/admin.h"

#include <set>

namespace minikafka::remote {

struct SurveyPlan {
    bool hasAllEnds = false;
    std::set<std::string> topics = {};   ///< Whose ends to ask for, if not everybody's.
    std::set<std::string> settings = {}; ///< Whose settings.

    void add(const SurveyPlan& other);
};

struct Survey {
    Instant began;
    Layout layout;
    std::map<TopicPartition, OffsetRange> ends = {};
    std::map<std::string, TopicSettings> settings = {};
    std::map<int, std::string> unreachable = {}; ///< Brokers, each with a sentence.
};

/// For one thread at a time.
class Surveyor {
public:
    explicit Surveyor(const Admin& admin) : m_admin(admin) {}

    /// Fails, with the cause as the user should hear it, if no broker answers.
    Result<Survey> survey(const SurveyPlan& plan);

private:
    void knock(int broker, Survey& survey);
    void addEnds(int broker, std::span<const TopicPartition> partitions, Survey& survey);

    const Admin& m_admin;
    bool m_hasAnswered = false;
    bool m_wasAnswered = false;      ///< The last time.
    std::map<int, bool> m_isReached; ///< Of the brokers that have ever been.
};

} // namespace minikafka::remote
