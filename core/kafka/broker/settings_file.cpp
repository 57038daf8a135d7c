#include "core/kafka/broker/settings_file.h"

#include "core/base/io/files.h"
#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/api/controller.h"
#include "core/kafka/api/limits.h"
#include <algorithm>

namespace minikafka {
namespace {

constexpr std::int64_t formatVersion = 1;

/// "2,3,1" or [2, 3, 1]. Nothing if it is neither, or names a broker twice.
std::optional<Assignment> readAssignment(json::Value value)
{
    Assignment brokers;
    const std::string_view text = value.text();
    for (const std::string& part : splitAt(toInteger(text) ? text : text.substr(1, text.size() - 2), ',')) {
        const auto id = toInteger(trimmed(part));
        if (id < 1 || id > maxBrokers || BrokerSet(brokers).contains(static_cast<int>(*id)))
            return std::nullopt;
        brokers.push_back(static_cast<int>(*id));
    }
    return brokers;
}

/// `partitions` and `replicas` have the last word, so either can be raised by hand.
std::optional<std::vector<Assignment>> readAssignments(std::optional<json::Value> list, int partitions, int replicas)
{
    std::vector<Assignment> all;
    if (list && list->type() != json::Type::Array)
        return std::nullopt;
    for (json::Members members(list.value_or(json::Value("[]"))); const auto member = members.next();) {
        const auto brokers = readAssignment(member->value);
        if (!brokers)
            return std::nullopt;
        all.push_back(*brokers);
    }
    all.resize(static_cast<std::size_t>(partitions), {1});
    for (Assignment& brokers : all) {
        brokers = controller::widened(brokers, replicas, std::ranges::max(brokers));
        brokers.resize(static_cast<std::size_t>(replicas));
    }
    return all;
}

} // namespace

Result<SettingsFile> loadSettingsFile(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) * 1024;
    const auto refuse
        = [](std::string_view why) { return fail(ErrorCode::InvalidArgument, concat("Its topic.json ", why)); };
    const auto saved = readWhole(disk, path, maxBytes);
    if (!saved)
        return fail(saved.error());
    const std::string text = decodeSavedText(*saved);
    if (const auto error = json::findError(text, {.allowTrailingCommas = true}))
        return refuse(concat("is not valid JSON: ", json::describe(*error, text), "."));

    std::map<std::string, json::Value> fields;
    if (const json::Value whole(text); whole.type() == json::Type::Object) {
        for (json::Members members(whole); const auto member = members.next();)
            fields.insert_or_assign(lowerCased(member->name.string()), member->value);
    }
    const auto number
        = [&](const char* name) { return fields.contains(name) ? json::wholeNumber(fields.at(name)) : std::nullopt; };
    if (!number("format_version"))
        return refuse(R"(lacks "format_version": 1, or describes a format that needs a newer Mini Kafka.)");
    if (number("format_version") > formatVersion)
        return refuse("describes a format that needs a newer Mini Kafka.");
    const std::int64_t partitions = fields.contains("partitions") ? number("partitions").value_or(0) : 1;
    if (partitions < 1 || partitions > limits::maxPartitionsInTopic)
        return refuse(concat("has partitions ", shortened(fields.at("partitions").text(), 30), ", but only 1 to ",
                             withCommas(limits::maxPartitionsInTopic), " are possible."));
    if (number("format_version") != formatVersion)
        return refuse(concat("has format_version ", shortened(fields.at("format_version").text(), 30),
                             ", but only 1 is possible here."));
    const std::int64_t replicas = fields.contains("replicas") ? number("replicas").value_or(0) : 1;
    if (replicas < 1 || replicas > maxBrokers)
        return refuse(concat("has replicas ", shortened(fields.at("replicas").text(), 30), ", but only 1 to ",
                             maxBrokers, " are possible."));
    auto assignments
        = readAssignments(fields.contains("assignment") ? std::optional(fields.at("assignment")) : std::nullopt,
                          static_cast<int>(partitions), static_cast<int>(replicas));
    if (!assignments)
        return refuse(concat(R"(has an assignment that is not a list like ["1,2,3", "2,3,1"], of brokers from 1 to )",
                             maxBrokers, "."));
    if (const auto format = fields.find("format");
        format != fields.end() && !equalsIgnoringCase(replaced(format->second.text(), " ", ""), "\"segments\""))
        return refuse(
            concat("has format ", shortened(format->second.text(), 30), ", but only \"segments\" is possible here."));

    const auto changes = fields.contains("config") ? settingsFromJson(fields.at("config")) : SettingChanges{};
    auto settings = changes ? withChanges({}, *changes) : fail(changes.error());
    if (!settings)
        return refuse("has a mistake. " + settings.error().message);
    return SettingsFile{std::move(*settings), static_cast<int>(partitions), std::move(*assignments)};
}

Result<TopicSettings> loadSettings(FileSystem& disk, const Path& path)
{
    const auto file = loadSettingsFile(disk, path);
    return file ? Result<TopicSettings>(file->settings) : fail(file.error());
}

Result<void> storeSettings(FileSystem& disk, const Path& path, const TopicSettings& settings, int partitions)
{
    return storeSettings(disk, path, settings, std::vector(static_cast<std::size_t>(partitions), Assignment{1}));
}

Result<void> storeSettings(FileSystem& disk, const Path& path, const TopicSettings& settings,
                           const std::vector<Assignment>& assignments)
{
    std::string list;
    for (const Assignment& brokers : assignments) {
        list += list.empty() ? "\"" : ",\"";
        for (const int broker : brokers)
            append(list, broker, broker == brokers.back() ? "\"" : ",");
    }
    const bool isUsual = std::ranges::count(assignments, Assignment{1}) == std::ssize(assignments);
    const std::string text
        = concat(R"({"format_version":)", formatVersion, R"(,"format":"segments","partitions":)", assignments.size(),
                 R"(,"replicas":)", assignments.front().size(), isUsual ? "" : concat(R"(,"assignment":[)", list, "]"),
                 R"(,"config":)", settingsJson(asChanges(settings)), "}");
    return replaceFile(disk, path, json::pretty(text) + "\n", Durability::Synced);
}

} // namespace minikafka
