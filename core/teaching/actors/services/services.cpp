#include "core/teaching/actors/services/services.h"

#include "core/kafka/api/internal_records.h"
#include <ranges>

namespace minikafka {

Result<void> Services::add(Origin origin, const ServiceSettings& settings)
{
    followTopics();
    auto ready = checkService(settings).then([&] { return checkName(settings); });
    ready = ready.then([&] { return checkTopics(settings); }).then([&] { return checkOldChangelog(settings); });
    ready = ready.then([&] { return makeTopics(origin, settings); });
    if (!ready)
        return ready;

    const auto ledgerOf = [this, from = settings.from, name = settings.name](int partition) -> Ledger& {
        return m_ledgerOf({from, partition}, name);
    };
    Service& service
        = m_services.try_emplace(settings.name, ServiceContext{m_context, settings, ledgerOf, keepsTransactionalIds})
              .first->second;
    std::ignore = ledgerOf(0); // This puts the group into the picture of its topic.
    service.start(Origin::Paced, settings.name);
    m_context.events(
        {origin,
         {settings.from},
         settings.name,
         event::ServiceNews{event::ServiceNews::Kind::Added, settings.name,
                            concat("It reads ", settings.from, ", ", describeOperation(settings), ", and writes ",
                                   settings.to, ", ", labelOf(settings.guarantee), ".")}});
    return {};
}

Result<void> Services::checkName(const ServiceSettings& settings) const
{
    const std::string& name = settings.name;
    if (m_services.contains(name))
        return fail(ErrorCode::Conflict, "There is a service called ", name, " already.");
    const auto isInstanceOf = [](std::string_view instance, const std::string& service) {
        return instance.starts_with(service + "-") && areDigits(instance.substr(service.size() + 1));
    };
    for (const auto& [other, service] : m_services) {
        if (isInstanceOf(name, other) || isInstanceOf(other, name))
            return fail(ErrorCode::Conflict, "Of ", name, " and ", other,
                        ", one would be the name of the other's instance. Choose another name.");
    }
    if (m_services.size() >= maxServices)
        return fail(ErrorCode::LimitReached, "The limit is ", maxServices, " services.");
    if (const ShareProtocol* shares = m_context.cluster.shareProtocol(); shares && shares->isShareGroup(name))
        return isShareGroupsName(name);
    if (!m_context.cluster.describeGroup(name).members.empty())
        return fail(ErrorCode::Conflict, "The group ", name, " has members. A service needs a group of its own.");
    return {};
}

Result<void> Services::checkTopics(const ServiceSettings& settings) const
{
    const std::string state = settings.stateTopic();
    if (isInternalName(settings.from) || isInternalName(settings.to) || isInternalName(state))
        return refuse("A service cannot use the broker's own topics.");
    const auto input = describe(settings.from);
    if (!input)
        return fail(input.error());
    if (leadsTo(settings.to, settings.from))
        return refuse("That would be a loop: what it writes to ", settings.to, " would come back to ", settings.from,
                      ".");
    if (!state.empty() && (state == settings.from || state == settings.to))
        return refuse(state, " holds the table of this service, so it cannot be its input or its output too.");

    if (const auto output = describe(settings.to);
        output && !output->isSegmented() && settings.guarantee == Guarantee::ExactlyOnce)
        return cannotHoldMarkers(settings.to);

    const auto table = state.empty() ? input : describe(state);
    if (settings.aggregates() && table && !table->isCompacted())
        return fail(ErrorCode::Conflict, state, " exists, and is not compacted. A changelog must be.");
    if (settings.operation == Operation::Join && !table)
        return fail(table.error());
    if (settings.operation == Operation::Join && table->partitions.size() != input->partitions.size())
        return refuse("A join needs the same key in the same partition of both topics. But ", settings.from, " has ",
                      counted(std::ssize(input->partitions), "partition"), " and ", state, " has ",
                      table->partitions.size(), ".");
    return {};
}

/// An earlier service with this name may have left its table. That fits only the same work, and the group's commits.
Result<void> Services::checkOldChangelog(const ServiceSettings& settings) const
{
    Cluster& cluster = m_context.cluster;
    const std::string changelog = settings.aggregates() ? settings.stateTopic() : "";
    for (int partition = 0; partition < cluster.partitionCount(changelog); ++partition) {
        const FetchRequest request{.where = {changelog, partition}, .maxRecords = settings.maxPollRecords};
        const auto read = answerOf<FetchResponse>([&](auto reply) { cluster.peek(request, reply); });
        if (!read || read->records.count() == 0)
            continue;
        const auto input = answerOf<CommittedResponse>(
            [&](auto reply) { cluster.committed({}, {settings.from, partition}, settings.name, reply); });
        const std::vector<Header> headers = read->records.records().front().payload.headers;
        if (!input || !input->committed || std::ranges::count(headers, originOfChanges(settings)) == 0)
            return fail(ErrorCode::Conflict, changelog,
                        " holds the table of an earlier service, which did other work or read other records. Choose "
                        "another name, or delete that topic.");
    }
    return {};
}

/// A new topic has as many partitions and replicas as the input.
Result<void> Services::makeTopics(Origin origin, const ServiceSettings& settings) const
{
    Cluster& cluster = m_context.cluster;
    const auto input = describe(settings.from);
    if (!input)
        return fail(input.error());
    const auto make = [&](const std::string& topic, const SettingChanges& config) {
        const TopicOptions options{TopicFormat::Segments, config, input->options().partitions,
                                   input->options().replicas};
        return describe(topic)
                   ? Result<void>{}
                   : answerOf<void>([&](auto reply) { cluster.createTopic({origin}, topic, options, reply); });
    };
    auto made = make(settings.to, {});
    if (!made || !settings.aggregates())
        return made;

    const std::string changelog = settings.stateTopic();
    const int count = cluster.partitionCount(settings.from);
    made = make(changelog, {{"cleanup.policy", "compact"}});
    if (!made || cluster.partitionCount(changelog) >= count)
        return made;
    return answerOf<void>([&](auto reply) { cluster.alterTopic({origin}, changelog, {.partitions = count}, reply); });
}

/// Whether the services carry records from one topic to the other.
bool Services::leadsTo(const std::string& from, const std::string& to) const
{
    return from == to || std::ranges::any_of(m_services, [&](const auto& it) {
               return it.second.settings().from == from && leadsTo(it.second.settings().to, to);
           });
}

Result<TopicInfo> Services::describe(const std::string& topic) const
{
    return answerOf<TopicInfo>([&](auto reply) { m_context.cluster.describeTopic(topic, reply); });
}

Result<void> Services::start(Origin origin, Service& service, const std::string& name)
{
    auto fits = checkTopics(service.settings());
    if (fits)
        service.start(origin, name);
    return fits;
}

Result<void> Services::configure(Origin origin, Service& service, const ServiceSettings& settings)
{
    auto fits = checkService(settings).then([&] { return checkTopics(settings); });
    if (fits)
        service.configure(origin, settings);
    return fits;
}

void Services::remove(Origin origin, const std::string& name, const std::string& reason)
{
    m_deletedTopics.erase(name);
    const auto node = m_services.extract(name);
    if (!node)
        return;
    m_context.events({origin,
                      {node.mapped().settings().from},
                      name,
                      event::ServiceNews{event::ServiceNews::Kind::Removed, name, reason}});
    node.mapped().close();
}

Result<Service*> Services::find(const std::string& name)
{
    followTopics();
    if (m_services.contains(name))
        return &m_services.at(name);
    for (auto& [serviceName, service] : m_services) {
        if (service.latest(name))
            return &service;
    }
    return fail(noSuchService(name));
}

Error Services::noSuchService(const std::string& name) const
{
    const auto keys = std::views::keys(m_services);
    return {ErrorCode::NotFound, concat("There is no service \"", shortened(name, 60), "\".",
                                        didYouMean(name, std::vector<std::string>(keys.begin(), keys.end())))};
}

void Services::observe(const Event& event, bool isTruncation)
{
    const bool isDeletion = event.as<event::TopicDeleted>() != nullptr;
    for (auto& [name, service] : m_services) {
        service.observe(event, isTruncation);
        if (!(isDeletion || event.as<event::PartitionsAdded>()) || !service.uses(event.where.topic))
            continue;
        if (isDeletion)
            m_deletedTopics[name] = event.where.topic;
        m_hasTopicNews = true;
        // An event arrives in the middle of the broker's work, so the answer to it must wait.
        m_followTimer = m_context.clock.after(Milliseconds(0), [this] { followTopics(); });
    }
}

/// Removes the services that have lost a topic, and gives each changelog the partitions that its input has.
void Services::followTopics()
{
    if (!std::exchange(m_hasTopicNews, false))
        return;
    for (const auto& [name, topic] : std::exchange(m_deletedTopics, {}))
        remove(Origin::Paced, name, concat("Its topic ", topic, " was deleted."));
    for (auto& [name, service] : m_services) {
        const ServiceSettings& settings = service.settings();
        const auto fits = checkTopics(settings).then([&] { return makeTopics(Origin::Paced, settings); });
        if (fits)
            continue;
        m_context.events({Origin::Paced,
                          {settings.from},
                          name,
                          event::ServiceNews{event::ServiceNews::Kind::Failed, name, fits.error().message}});
        service.stop(Origin::Paced, name);
    }
}

} // namespace minikafka
