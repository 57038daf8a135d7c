#include "core/broker/settings_file.h"

#include "core/cluster/limits.h"
#include "core/io/files.h"
#include "core/json/json.h"
#include "core/json/write.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

constexpr std::int64_t formatVersion = 1;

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
    for (const char* name : {"format_version", "replicas"}) {
        if (fields.contains(name) && number(name) != 1)
            return refuse(
                concat("has ", name, " ", shortened(fields.at(name).text(), 30), ", but only 1 is possible here."));
    }
    if (const auto format = fields.find("format");
        format != fields.end() && !equalsIgnoringCase(replaced(format->second.text(), " ", ""), "\"segments\""))
        return refuse(
            concat("has format ", shortened(format->second.text(), 30), ", but only \"segments\" is possible here."));

    const auto changes = fields.contains("config") ? settingsFromJson(fields.at("config")) : SettingChanges{};
    auto settings = changes ? withChanges({}, *changes) : fail(changes.error());
    if (!settings)
        return refuse("has a mistake. " + settings.error().message);
    return SettingsFile{std::move(*settings), static_cast<int>(partitions)};
}

Result<TopicSettings> loadSettings(FileSystem& disk, const Path& path)
{
    const auto file = loadSettingsFile(disk, path);
    return file ? Result<TopicSettings>(file->settings) : fail(file.error());
}

Result<void> storeSettings(FileSystem& disk, const Path& path, const TopicSettings& settings, int partitions)
{
    const std::string text = concat(R"({"format_version":)", formatVersion, R"(,"format":"segments","partitions":)",
                                    partitions, R"(,"replicas":1,"config":)", settingsJson(asChanges(settings)), "}");
    return replaceFile(disk, path, json::pretty(text) + "\n", Durability::Synced);
}

} // namespace minikafka
