#include "core/kafka/topics/own_files.h"

#include "core/base/io/files.h"
#include "core/base/json/json.h"
#include "core/base/text/encoding.h"
#include "core/kafka/api/broker_set.h"
#include "core/kafka/log/leader_epochs.h"
#include "core/kafka/log/segments/checkpoint.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/record/record_json.h"

#include <algorithm>

namespace minikafka {
namespace {

/// What a file seems to be. A log is Ours if any line is Ours. Otherwise it gets the highest value among its lines.
enum class Look { Missing, Empty, Ours, NotJson, Unclear, Foreign };

/// The start of the file, which is enough to judge it by.
Result<std::string> startOf(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t enoughBytes = std::int64_t(64) * 1024;
    const auto state = disk.state(path);
    const auto file = state ? disk.open(path, OpenMode::Existing) : fail(state.error());
    const auto bytes = file ? readPart(**file, {}, std::min(state->sizeBytes, enoughBytes)) : fail(file.error());
    return bytes ? Result<std::string>(decodeStoredText(*bytes).value_or(*bytes)) : bytes; // Damaged text counts too.
}

bool isJson(std::string_view text)
{
    return !json::findError(text, {.allowTrailingCommas = true}) || json::isPythonJson(text);
}

template <class Test>
bool isObjectWhereAll(std::string_view text, Test passes)
{
    if (!isJson(text) || json::Value(text).type() != json::Type::Object)
        return false;
    for (json::Members members{json::Value(text)}; const auto member = members.next();) {
        if (!passes(lowerCased(member->name.string()), member->value))
            return false;
    }
    return true;
}

Look lookOfLine(std::string_view line)
{
    line = trimmed(line.substr(line.starts_with(utf8Bom) ? utf8Bom.size() : 0));
    if (line.find_first_not_of('\0') == std::string_view::npos) // A power cut can leave zeros.
        return Look::Empty;
    if (parseRecordJson(line))
        return isObjectWhereAll(line, [](const std::string& name, json::Value) { return isRecordField(name); })
                   ? Look::Ours
                   : Look::Unclear;
    if (isJson(line))
        return Look::Foreign;
    // The line may be a record that is cut short, damaged, or longer than we have read.
    constexpr std::string_view start = R"({"offset":)";
    const bool startsLikeOurs = line.starts_with(start) || (line.size() > 2 && start.starts_with(line));
    const bool hasOurTime = line.find(R"("ts_ms":)") != std::string_view::npos;
    return startsLikeOurs && hasOurTime ? Look::Ours : startsLikeOurs || hasOurTime ? Look::Unclear : Look::NotJson;
}

Look lookOfLog(FileSystem& disk, const Path& folder)
{
    const auto text = startOf(disk, folder / plainLogFileName);
    if (!text)
        return text.error().code == ErrorCode::NotFound ? Look::Missing : Look::Unclear;
    Look look = Look::Empty;
    for (const std::string& line : splitAt(replaced(*text, "\r", "\n"), '\n')) {
        const Look next = lookOfLine(line);
        if (next == Look::Ours)
            return next;
        look = std::max(look, next);
    }
    return look;
}

Look lookOfOffsets(FileSystem& disk, const Path& folder)
{
    const auto text = startOf(disk, folder / plainOffsetsFileName);
    if (!text)
        return text.error().code == ErrorCode::NotFound ? Look::Missing : Look::Unclear;
    if (trimmed(*text).empty() || trimmed(*text) == "{}")
        return Look::Empty;
    const auto isCommit = [](const std::string&, json::Value value) {
        return json::wholeNumber(value) >= 0 || value.type() == json::Type::Null;
    };
    return isObjectWhereAll(*text, isCommit) ? Look::Ours : isJson(*text) ? Look::Foreign : Look::Unclear;
}

/// Whether `name` is `prefix`, a number and `suffix`.
bool isNumbered(std::string_view name, std::string_view prefix, std::string_view suffix = {})
{
    if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
        return false;
    return std::ranges::all_of(name.substr(prefix.size(), name.size() - prefix.size() - suffix.size()), isDigit);
}

bool isControllerFile(std::string_view name)
{
    name.remove_suffix(name.ends_with(".tmp") ? 4 : 0);
    return isNumbered(name, "partition-", ".json") || isNumbered(name, "log-start-", ".json");
}

bool isPartitionFile(std::string_view name)
{
    const auto base = baseOffsetOf(name.substr(0, name.find('.')), "");
    const auto isFile = [&](std::string_view file) { return name == file || isCopyOf(file, name); };
    const auto isOfSegment = [&](const char* extension) { return isFile(segmentFileName(*base, extension)); };
    return base ? std::ranges::any_of(
                      std::array{".log", ".index", ".timeindex", ".txnindex", ".log.cleaned", ".log.swap"}, isOfSegment)
                : isFile(Checkpoint::fileName) || isFile(LeaderEpochs::fileName);
}

} // namespace

bool holdsPlainTopic(FileSystem& disk, const Path& folder)
{
    const Look log = lookOfLog(disk, folder);
    if (log == Look::Ours || log == Look::Foreign)
        return log == Look::Ours;

    // No record proves that the folder is a topic. Having both files does, because a plain topic always has both.
    const Look offsets = lookOfOffsets(disk, folder);
    const bool hasSegments = !contentsOf(disk, brokerFolderOf(folder, 1)).ownFiles.empty();
    if (hasSegments && offsets != Look::Foreign) // Segments from an interrupted conversion prove it too.
        return log != Look::Missing || offsets != Look::Missing;
    if (log == Look::NotJson)
        return false;
    if (log == Look::Unclear)
        return offsets == Look::Ours || offsets == Look::Empty;
    if (log == Look::Empty && offsets != Look::Missing)
        return offsets != Look::Foreign;

    // A crash while a topic is created can leave one empty file, with only hidden files beside it.
    const auto isOurs = [](const std::string& name) {
        return name.starts_with('.') || name == plainLogFileName || name.starts_with(plainOffsetsFileName);
    };
    return (log == Look::Empty || offsets == Look::Empty)
           && std::ranges::all_of(disk.list(folder).value_or(std::vector<std::string>{}), isOurs);
}

bool holdsForeignLog(FileSystem& disk, const Path& folder)
{
    return lookOfLog(disk, folder) == Look::Foreign;
}

bool holdsTopicSettings(FileSystem& disk, const Path& folder)
{
    const Path file = folder / settingsFileName;
    if (!disk.state(file))
        return false;
    for (int broker = 1; broker <= maxBrokers; ++broker) {
        if (!contentsOf(disk, brokerFolderOf(folder, broker)).partitionFolders.empty())
            return true;
    }
    bool isNewer = false; // A later format may have members that we do not know.
    bool hasOtherMembers = false;
    const bool isObject
        = isObjectWhereAll(startOf(disk, file).value_or(""), [&](const std::string& name, json::Value value) {
              constexpr std::array names{"format_version", "format",     "partitions", "replicas",
                                         "assignment",     "created_ms", "config"};
              isNewer = isNewer || (name == "format_version" && json::wholeNumber(value) > 1);
              hasOtherMembers = hasOtherMembers || std::ranges::count(names, name) == 0;
              return true;
          });
    return isObject && (isNewer || !hasOtherMembers);
}

bool isCopyOf(std::string_view file, std::string_view name)
{
    const auto isSetAside = [&](const char* reason) { return isNumbered(name, concat(file, ".", reason, "-")); };
    return name == concat(file, ".tmp")
           || std::ranges::any_of(std::array{"torn", "damaged", "cut", "utf16", "converted"}, isSetAside);
}

FolderContents contentsOf(FileSystem& disk, const Path& folder)
{
    const bool isControllers = folder == controllerFolderOf(folder.parent_path());
    FolderContents contents;
    for (const std::string& name : disk.list(folder).value_or(std::vector<std::string>{})) {
        const auto inner = disk.list(folder / name);
        const bool isPartition = inner && !isControllers && isNumbered(name, name.substr(0, name.rfind('-') + 1));
        if (!isPartition) {
            (isControllers && isControllerFile(name) ? contents.ownFiles : contents.foreign).push_back(folder / name);
            continue;
        }
        contents.partitionFolders.push_back(folder / name);
        for (const std::string& file : *inner)
            (isPartitionFile(file) ? contents.ownFiles : contents.foreign).push_back(folder / name / file);
    }
    return contents;
}

tl::unexpected<Error> isInTheWay(const Path& file)
{
    return fail(ErrorCode::Conflict, asUtf8(file.string()),
                " is in the way. It does not look like a part of a topic, so it is left ",
                "alone. Move it away, or choose another name for the topic.");
}

} // namespace minikafka
