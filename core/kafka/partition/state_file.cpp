#include "core/kafka/partition/state_file.h"

namespace minikafka {

constexpr std::int64_t formatVersion = 1;

Result<json::Tree> loadStateFile(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) * 1024;
    const auto saved = readWhole(disk, path, maxBytes);
    if (!saved)
        return fail(saved.error().code == ErrorCode::TooLarge ? ErrorCode::Corrupt : saved.error().code,
                    saved.error().message);

    const std::string name = path.filename().string();
    auto file = json::parseStoredFile(*saved, name);
    if (!file)
        return file;
    const auto version = numberIn(*file, "format_version", 1);
    if (!version)
        return fail(ErrorCode::Corrupt, name + R"( lacks "format_version": 1.)");
    if (version > formatVersion)
        return fail(ErrorCode::Unavailable, name + " has a format that needs a newer Mini Kafka.");
    return file;
}

Result<void> storeStateFile(FileSystem& disk, const Path& path, const json::TreeObject& members, Durability durability)
{
    json::TreeObject file{{"format_version", formatVersion}};
    for (const auto& member : members)
        file[member.key()] = member.value();
    return replaceFile(disk, path, json::fileText(file), durability);
}

} // namespace minikafka
