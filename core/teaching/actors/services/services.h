// All of the window's services. It checks a new one against the topics, and makes the topics that it needs.
#pragma once

#include "core/teaching/actors/services/service.h"

namespace minikafka {

class Services {
public:
    static constexpr std::size_t maxServices = 20;

    using ByName = std::map<std::string, Service, NaturalOrder>;
    using LedgerOf = std::function<Ledger&(const TopicPartition&, const std::string& group)>;

    /// The cluster must answer at once, as our own broker does.
    Services(ClientContext context, LedgerOf ledgerOf) : m_context(context), m_ledgerOf(std::move(ledgerOf)) {}

    /// Only a simulation test turns this off. Each start then has a new `transactional.id`, and so fences nobody.
    bool keepsTransactionalIds = true;

    Result<void> add(Origin origin, const ServiceSettings& settings);

    /// Like Service::start(), if the topics still fit the service.
    Result<void> start(Origin origin, Service& service, const std::string& name);

    /// `settings` may differ from the service's own only in how it runs, and not in its topics.
    Result<void> configure(Origin origin, Service& service, const ServiceSettings& settings);

    /// Its topics and its group's commits stay.
    void remove(Origin origin, const std::string& name, const std::string& reason = {});

    /// By the name of the service, or of one of its instances.
    Result<Service*> find(const std::string& name);

    [[nodiscard]] const ByName& all() const { return m_services; }
    [[nodiscard]] const Service* named(const std::string& name) const
    {
        return m_services.contains(name) ? &m_services.at(name) : nullptr;
    }
    [[nodiscard]] Error noSuchService(const std::string& name) const;

    /// Call this with every event. `isTruncation` says that it has cut the end off a log.
    void observe(const Event& event, bool isTruncation);

private:
    [[nodiscard]] Result<TopicInfo> describe(const std::string& topic) const;
    Result<void> checkName(const ServiceSettings& settings) const;
    Result<void> checkTopics(const ServiceSettings& settings) const;
    Result<void> checkOldChangelog(const ServiceSettings& settings) const;
    Result<void> makeTopics(Origin origin, const ServiceSettings& settings) const;
    [[nodiscard]] bool leadsTo(const std::string& from, const std::string& to) const;
    void followTopics();

    ClientContext m_context;
    LedgerOf m_ledgerOf;
    ByName m_services;
    std::map<std::string, std::string> m_deletedTopics; ///< By service. Those services are about to be removed.
    bool m_hasTopicNews = false;
    Timer m_followTimer;
};

} // namespace minikafka
