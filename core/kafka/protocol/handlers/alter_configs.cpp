// AlterConfigs: replaces all of a topic's settings. Older clients have no other request to change settings.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

AlteredResources::Outcome alterSettings(Exchange& exchange, const Resource& resource, bool onlyValidates,
                                        const EditSettings& edit)
{
    SettingChanges changes;
    const auto alter = [&]() -> Fault {
        if (resource.type != Resource::topic)
            return {Code::InvalidRequest, "Only a topic's settings can be changed here."};
        const auto topic = findTopic(exchange.broker, resource.name);
        const auto edited = topic ? edit(topic->settings, changes) : fail(topic.error());
        const auto valid = edited ? withChanges(topic->settings, changes) : fail(edited.error());
        if (!valid || (onlyValidates && topic->isSegmented()))
            return faultOf(valid, Code::InvalidConfig);
        return faultOf(answerOf<void>([&](Reply<void> reply) {
                           exchange.broker.alterTopic(kafkaCaller, resource.name, {.settings = changes},
                                                      std::move(reply));
                       }),
                       Code::InvalidConfig);
    };
    const Fault fault = alter();
    return {exchange.report(fault, resource.name, changes), fault.message(), resource};
}

void handle(const ExchangePtr& exchange, const AlterConfigs::Request& request)
{
    AlterConfigs::Response response;
    for (const AlterConfigs::Change& change : request.resources) {
        const auto edit = [&](const TopicSettings& current, SettingChanges& changes) {
            Result<void> added;
            for (const auto& [name, value] : change.settings)
                added = added ? addSetting(changes, name, value.value_or("default")) : added;
            for (const auto& [name, value] : current)
                changes.try_emplace(name);
            return added;
        };
        response.resources.push_back(alterSettings(*exchange, change.resource, request.onlyValidates, edit));
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
