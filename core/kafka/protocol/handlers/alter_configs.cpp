// AlterConfigs replaces all of a topic's settings. Older clients have no other request to change settings.
// IncrementalAlterConfigs changes the settings that it names, and leaves the others.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

using Edit = IncrementalAlterConfigs::Edit;

Result<void> applyEdit(const Edit& edit, const TopicSettings& current, SettingChanges& changes)
{
    if (edit.operation == Edit::set || edit.operation == Edit::remove)
        return addSetting(changes, edit.name, edit.operation == Edit::set ? edit.value.value_or("") : "default");
    if (edit.name != "cleanup.policy" || (edit.operation != Edit::append && edit.operation != Edit::subtract))
        return fail(ErrorCode::InvalidArgument, "Only cleanup.policy is a list, which can be added to or taken from.");

    const auto before = splitAt(withDefaults(current).at(edit.name), ',');
    std::set policies(before.begin(), before.end());
    for (const std::string& policy : splitAt(edit.value.value_or(""), ',')) {
        if (edit.operation == Edit::append)
            policies.insert(policy);
        else
            policies.erase(policy);
    }
    policies.erase("");
    return addSetting(changes, edit.name, joined(policies, ",", std::identity()));
}

Result<void> applyEdit(const Setting& setting, const TopicSettings& /*current*/, SettingChanges& changes)
{
    return addSetting(changes, setting.name, setting.value.value_or("default"));
}

/// No client can set a broker's setting, so there is never one to remove. Tools do ask for that when they clean up.
bool changesNothing(const Edit& edit)
{
    return edit.operation == Edit::remove;
}

bool changesNothing(const Setting& setting)
{
    return !setting.value;
}

std::optional<std::string> valueOf(const Edit& edit)
{
    return edit.operation == Edit::set      ? edit.value.value_or("")
           : edit.operation == Edit::remove ? NullableText("default")
                                            : std::nullopt;
}

std::optional<std::string> valueOf(const Setting& setting)
{
    return setting.value.value_or("default");
}

Result<void> alterGroup(ShareGroups& groups, const auto& wanted, bool resetsOthers, bool validateOnly,
                        SettingChanges& changes)
{
    const std::string& group = wanted.resource.name;
    Result<void> done = groups.checkName(group);
    for (const auto& edit : wanted.edits) {
        const auto value = valueOf(edit);
        done = done.then([&] {
            return value ? addShareSetting(changes, edit.name, *value) : refuse("No setting of a group is a list.");
        });
    }
    for (const auto& [name, value] : resetsOthers ? groups.settingsOf(group) : ShareSettings())
        changes.try_emplace(name);
    return done && !validateOnly ? groups.configure(Origin::Kafka, group, changes) : done;
}

/// Collects in `changes` what the request wants for one resource, and then makes those changes.
Fault alter(Broker& broker, const auto& wanted, bool resetsOthers, bool validateOnly, SettingChanges& changes)
{
    if (wanted.resource.type == Resource::group)
        return faultOf(alterGroup(*broker.shareProtocol(), wanted, resetsOthers, validateOnly, changes),
                       Code::InvalidConfig);
    if (wanted.resource.type != Resource::topic) {
        const auto change = std::ranges::find_if_not(wanted.edits, [](const auto& it) { return changesNothing(it); });
        if (change == wanted.edits.end())
            return {};
        return {Code::InvalidRequest, concat("A client can change only the settings of topics and share groups, so ",
                                             shortened(change->name, 80), " stays as it is. ",
                                             change->name.ends_with("throttled.rate")
                                                 ? "To slow a reassignment, use the command slow-broker."
                                                 : "The command configure-brokers has the brokers' settings.")};
    }
    const auto topic = findTopic(broker, wanted.resource.name);
    if (!topic)
        return faultOf(topic, Code::InvalidConfig);
    Result<void> edited;
    for (const auto& edit : wanted.edits)
        edited = edited ? applyEdit(edit, topic->settings, changes) : edited;
    for (const auto& [name, value] : resetsOthers ? topic->settings : TopicSettings())
        changes.try_emplace(name);

    const auto valid = edited ? withChanges(topic->settings, changes) : fail(edited.error());
    if (!valid || (validateOnly && topic->isSegmented()))
        return faultOf(valid, Code::InvalidConfig);
    const auto send
        = [&](auto reply) { broker.alterTopic(kafkaCaller, wanted.resource.name, {.settings = changes}, reply); };
    return faultOf(answerOf<void>(send), Code::InvalidConfig);
}

void alterEach(Exchange& exchange, const auto& request, bool resetsOthers)
{
    ResourcesResponse<AlteredResource> response;
    for (const auto& wanted : request.resources) {
        SettingChanges changes;
        const Fault denied
            = exchange.checkManages(wanted.resource.type == Resource::topic   ? Code::TopicAuthorizationFailed
                                    : wanted.resource.type == Resource::group ? Code::GroupAuthorizationFailed
                                                                              : Code::ClusterAuthorizationFailed);
        const Fault fault
            = denied ? denied : alter(exchange.broker, wanted, resetsOthers, request.validateOnly, changes);
        response.resources.push_back(
            {exchange.report(fault, wanted.resource.name, changes), fault.message(), wanted.resource});
    }
    exchange.respond(std::move(response));
}

} // namespace

void handle(const ExchangePtr& exchange, const AlterConfigs::Request& request)
{
    alterEach(*exchange, request, true);
}

void handle(const ExchangePtr& exchange, const IncrementalAlterConfigs::Request& request)
{
    alterEach(*exchange, request, false);
}

} // namespace minikafka::wire
