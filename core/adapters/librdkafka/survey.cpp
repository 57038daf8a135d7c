#include "core/adapters/librdkafka/survey.h"

#include "core/adapters/librdkafka/diagnosis.h"

namespace minikafka::remote {

void SurveyPlan::add(const SurveyPlan& other)
{
    hasAllEnds = hasAllEnds || other.hasAllEnds;
    topics.insert(other.topics.begin(), other.topics.end());
    settings.insert(other.settings.begin(), other.settings.end());
}

Result<Survey> Surveyor::survey(const SurveyPlan& plan)
{
    const Instant began = instantNow();
    auto layout = m_admin.layout();
    const ClientSettings& settings = m_admin.context().settings;
    // Try once more: the broker that was asked may have just died, and another broker can respond.
    if (!layout && m_hasAnswered && m_wasAnswered && !m_admin.context().isClosing)
        layout = m_admin.layout();
    m_wasAnswered = layout.has_value();

    // A newer librdkafka stops using the bootstrap address once it knows the brokers. So test their addresses too.
    Survey survey{began, layout ? std::move(*layout) : Layout{}};
    if (!layout && m_isReached.empty())
        survey.layout.brokers = m_admin.handle().advertised();
    for (const auto& [broker, address] : survey.layout.brokers) {
        if (!m_isReached.contains(broker) || !m_isReached.at(broker))
            probe(broker, survey);
    }
    if (m_isReached.empty() && !survey.unreachable.empty())
        return fail(ErrorCode::Unavailable, survey.unreachable.begin()->second);
    if (!layout)
        return fail(ErrorCode::Unavailable, whyNoAnswer(settings, m_admin.handle().trouble(), m_hasAnswered));
    m_admin.handle().forgetTrouble();
    m_hasAnswered = true;

    // Ask each leader separately. In a combined request, one silent leader would make the whole request fail.
    std::map<int, std::vector<TopicPartition>> byLeader;
    for (const auto& [topic, assignments] : survey.layout.topics) {
        for (int number = 0; const PartitionAssignment& assignment : assignments) {
            if (assignment.leader && (plan.hasAllEnds || plan.topics.contains(topic)))
                byLeader[*assignment.leader].push_back({topic, number});
            ++number;
        }
    }
    for (const auto& [broker, partitions] : byLeader)
        addEnds(broker, partitions, survey);
    for (const std::string& topic : plan.settings) {
        if (!survey.layout.topics.contains(topic) || !survey.unreachable.empty())
            continue;
        if (auto found = m_admin.settingsOf(topic))
            survey.settings[topic] = std::move(*found);
    }
    return survey;
}

void Surveyor::probe(int broker, Survey& survey)
{
    const Address& address = survey.layout.brokers.at(broker);
    if (m_admin.context().isClosing)
        return;
    if (const auto why = whyUnreachable(address))
        survey.unreachable[broker] = aboutBroker(broker, address, *why, m_isReached.contains(broker));
    else
        m_isReached[broker] = true;
}

void Surveyor::addEnds(int broker, std::span<const TopicPartition> partitions, Survey& survey)
{
    if (survey.unreachable.contains(broker) || !survey.layout.brokers.contains(broker) || m_admin.context().isClosing)
        return;
    const Instant began = instantNow();
    const auto starts = m_admin.offsetsAt(partitions, AdminClient::earliest);
    const auto ends = starts ? m_admin.offsetsAt(partitions, AdminClient::latest) : starts;
    if (!ends && instantNow() - began > std::chrono::seconds(2)) { // A quick error only means that a leader moved.
        m_isReached[broker] = false;
        survey.unreachable[broker] = aboutBroker(broker, survey.layout.brokers.at(broker), {}, true);
    }
    for (const auto& [where, end] : ends.value_or(Offsets{})) {
        if (const auto start = starts->find(where); start != starts->end())
            survey.ends[where] = {std::min(start->second, end), end};
    }
}

} // namespace minikafka::remote
