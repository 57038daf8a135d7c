// IncrementalAlterConfigs: changes the settings that it names, and leaves the others.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

using Edit = IncrementalAlterConfigs::Edit;

Result<void> apply(const Edit& edit, const TopicSettings& current, SettingChanges& changes)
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
    std::string list;
    for (const std::string& policy : policies)
        append(list, list.empty() ? "" : ",", policy);
    return addSetting(changes, edit.name, list);
}

} // namespace

void handle(const ExchangePtr& exchange, const IncrementalAlterConfigs::Request& request)
{
    IncrementalAlterConfigs::Response response;
    for (const IncrementalAlterConfigs::Change& change : request.resources) {
        const auto edit = [&](const TopicSettings& current, SettingChanges& changes) {
            Result<void> applied;
            for (const Edit& one : change.edits)
                applied = applied ? apply(one, current, changes) : applied;
            return applied;
        };
        response.resources.push_back(alterSettings(*exchange, change.resource, request.onlyValidates, edit));
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire
