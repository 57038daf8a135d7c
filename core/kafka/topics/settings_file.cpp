#include "core/kafka/topics/settings_file.h"

#include "core/base/io/files.h"
#include "core/base/json/tree.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/api/replication.h"

#include <algorithm>

namespace minikafka {
namespace {

constexpr std::int64_t newestVersion = 2;

/// Reads "2,3,1" or [2, 3, 1]. Returns nothing for anything else, or if a broker is named twice.
std::optional<Assignment> readAssignment(const json::Tree& entry)
{
    Assignment brokers;
    const std::string text = json::textOf(entry);
    for (const std::string& part : splitAt(entry.is_array() ? text.substr(1, text.size() - 2) : text, ',')) {
        const auto id = toInteger(trimmed(part));
        if (id < 1 || id > maxBrokers || BrokerSet(brokers).contains(static_cast<int>(*id)))
            return std::nullopt;
        brokers.push_back(static_cast<int>(*id));
    }
    return brokers;
}

/// The list is cut or extended to fit `partitions` and `replicas`, so a user can raise either number in the file. But
/// if it `mayBeUneven`, an entry that is there stays as it is.
std::optional<std::vector<ReplicaPlacement>> readPlacements(const json::Tree& file, int partitions, int replicas,
                                                            bool mayBeUneven)
{
    if (const auto* list = json::findMember(file, "assignment"); list && !list->is_array())
        return std::nullopt;
    const auto fitted = [replicas](Assignment brokers) {
        brokers = controller::widened(brokers, replicas, std::ranges::max(brokers));
        brokers.resize(static_cast<std::size_t>(replicas));
        return brokers;
    };
    std::vector<ReplicaPlacement> all;
    for (const json::Tree& entry : json::elementsOf(json::memberOf(file, "assignment"))) {
        const auto brokers = readAssignment(entry);
        if (!brokers)
            return std::nullopt;
        all.push_back({mayBeUneven ? *brokers : fitted(*brokers)});
    }
    all.resize(static_cast<std::size_t>(partitions), {fitted({1})});

    for (const auto& move : json::membersOf(json::memberOf(file, "reassignments"))) {
        const auto number = toInteger(std::string(move.key()));
        const auto target = readAssignment(move.value());
        if (!target || number < 0 || number >= partitions)
            return std::nullopt;
        all[static_cast<std::size_t>(*number)].target = *target;
    }
    return all;
}

std::string assignmentText(const Assignment& brokers)
{
    return replaced(idsText(brokers), " ", "");
}

} // namespace

std::vector<ReplicaPlacement> placementsOf(const std::vector<Assignment>& assignments)
{
    std::vector<ReplicaPlacement> placements;
    placements.reserve(assignments.size());
    for (const Assignment& brokers : assignments)
        placements.push_back({brokers});
    return placements;
}

Result<SettingsFile> loadSettingsFile(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) * 1024;
    const auto saved = readWhole(disk, path, maxBytes);
    if (!saved)
        return fail(saved.error());
    const auto file = json::parseStoredFile(*saved, "Its topic.json");
    if (!file)
        return refuse(file.error().message);

    const auto has = [&](const char* name) { return json::findMember(*file, name) != nullptr; };
    const auto text = [&](const char* name) { return json::serialized(json::memberOf(*file, name)); };
    const auto number = [&](const char* name) { return json::integerOf(json::memberOf(*file, name)); };
    const auto refuseValue = [&](const char* name, const std::string& allowed) {
        return refuse("Its topic.json has ", name, " ", shortened(text(name), 30), ", but only ", allowed);
    };
    if (!number("format_version"))
        return refuse(
            R"(Its topic.json lacks "format_version": 1, or describes a format that needs a newer Mini Kafka.)");
    if (number("format_version") > newestVersion)
        return refuse("Its topic.json describes a format that needs a newer Mini Kafka.");
    const std::int64_t partitions = has("partitions") ? number("partitions").value_or(0) : 1;
    if (partitions < 1 || partitions > limits::maxPartitionsInTopic)
        return refuseValue("partitions", concat("1 to ", withCommas(limits::maxPartitionsInTopic), " are possible."));
    if (number("format_version") < 1)
        return refuseValue("format_version", "1 and 2 are possible here.");
    const std::int64_t replicas = has("replicas") ? number("replicas").value_or(0) : 1;
    if (replicas < 1 || replicas > maxBrokers)
        return refuseValue("replicas", concat("1 to ", maxBrokers, " are possible."));
    auto placements
        = readPlacements(*file, static_cast<int>(partitions), static_cast<int>(replicas), number("format_version") > 1);
    if (!placements)
        return refuse(R"(Its topic.json has an assignment that is not a list like ["1,2,3", "2,3,1"], )",
                      "of brokers from 1 to ", maxBrokers, ".");
    if (has("format") && !equalsIgnoringCase(replaced(text("format"), " ", ""), R"("segments")"))
        return refuseValue("format", R"("segments" is possible here.)");

    const auto changes = has("config") ? settingsFromJson(json::Value(text("config"))) : SettingChanges{};
    auto settings = changes ? withChanges({}, *changes) : fail(changes.error());
    if (!settings)
        return refuse("Its topic.json has a mistake. ", settings.error().message);
    return SettingsFile{std::move(*settings), std::move(*placements), number("created_ms").value_or(0)};
}

Result<void> storeSettings(FileSystem& disk, const Path& path, const SettingsFile& content)
{
    const auto& [settings, partitions, created] = content;
    const std::size_t replicas = partitions.front().current.size();
    json::TreeArray assignments;
    json::TreeObject moves;
    bool isEven = true;
    for (const ReplicaPlacement& it : partitions) {
        if (it.isMoving())
            moves[concat(assignments.size())] = assignmentText(it.target);
        assignments.emplace_back(assignmentText(it.current));
        isEven = isEven && it.current.size() == replicas;
    }

    json::TreeObject file{{"format_version", isEven && moves.empty() ? 1 : newestVersion},
                          {"format", "segments"},
                          {"partitions", partitions.size()},
                          {"replicas", replicas}};
    if (std::ranges::count(partitions, ReplicaPlacement{{1}}) != std::ssize(partitions))
        file["assignment"] = std::move(assignments);
    if (!moves.empty())
        file["reassignments"] = std::move(moves);
    if (created != 0)
        file["created_ms"] = created;
    json::TreeObject& config = file["config"].emplace_object();
    for (const auto& [name, value] : settings) {
        const auto integer = toInteger(value); // A ratio stays a string, because Boost would write 0.5 as 5E-1.
        config[name] = integer ? json::Tree(*integer) : json::Tree(value);
    }
    return replaceFile(disk, path, json::fileText(file), Durability::Synced);
}

} // namespace minikafka
