// Commands that create and delete topics and groups.
#pragma once

#include "core/kafka/log/topic_settings.h"

#include <variant>

namespace minikafka::command {

struct CreateTopic {
    TopicOptions options = {};

    bool operator==(const CreateTopic&) const = default;
};
struct DeleteTopic : std::monostate {};

/// Starts a consumer in the group. The broker learns of a group only when the group commits.
struct CreateGroup : std::monostate {};
struct DeleteGroup : std::monostate {};

using TopicActions = std::variant<CreateTopic, DeleteTopic, CreateGroup, DeleteGroup>;

class Form;
/// The options of `create`, `alter` and `convert`. `impliedFormat` is the format of a line that names none.
void topicOptionArguments(Form& form, TopicOptions& options, std::optional<TopicFormat> impliedFormat = {});

} // namespace minikafka::command
