// A *survey* is one round of requests for a cluster's metadata, offsets and settings. Kafka does not notify clients of
// changes, so we repeat the survey regularly.
#pragma once

#include "core/adapters/librdkafka/admin.h"

namespace minikafka::remote {

struct SurveyPlan {
    bool hasAllEnds = false;
    std::set<std::string> topics = {};   ///< The topics whose offsets are wanted, unless `hasAllEnds`.
    std::set<std::string> settings = {}; ///< The topics whose settings are wanted.

    [[nodiscard]] static SurveyPlan of(const std::string& topic) { return {false, {topic}, {topic}}; }
};

struct Survey {
    Instant began;
    Layout layout;
    std::map<TopicPartition, OffsetRange> ends = {};
    std::map<std::string, TopicSettings> settings = {};
    std::map<int, std::string> unreachable = {}; ///< For each unreachable broker, the reason.
};

/// Only one thread at a time may use a Surveyor.
class Surveyor {
public:
    explicit Surveyor(const AdminClient& admin) : m_admin(admin) {}

    /// Fails if no broker responds. The error message explains the cause to the user.
    Result<Survey> survey(const SurveyPlan& plan);

private:
    void addEnds(int broker, const Partitions& partitions, Survey& survey);

    const AdminClient& m_admin;
    bool m_hasAnswered = false;
    bool m_wasAnswered = false;      ///< Whether the previous survey got a response.
    std::map<int, bool> m_isReached; ///< Has an entry for each broker that was ever reached. True if it still is.
};

} // namespace minikafka::remote
