#include "core/kafka/partition/state_file.h"

namespace minikafka {
namespace {

constexpr std::int64_t formatVersion = 1;

} // namespace

Result<StateFile> StateFile::load(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) * 1024;
    const auto saved = readWhole(disk, path, maxBytes);
    if (!saved)
        return fail(saved.error().code == ErrorCode::TooLarge ? ErrorCode::Corrupt : saved.error().code,
                    saved.error().message);

    const std::string name = path.filename().string();
    auto tree = json::parseStoredFile(*saved, name);
    if (!tree)
        return fail(tree.error());
    StateFile file(std::move(*tree));
    const auto version = file.number("format_version", 1, INT64_MAX);
    if (!version)
        return fail(ErrorCode::Corrupt, name + R"( lacks "format_version": 1.)");
    if (version > formatVersion)
        return fail(ErrorCode::Unavailable, name + " has a format that needs a newer Mini Kafka.");
    return file;
}

Result<void> StateFile::store(FileSystem& disk, const Path& path, const json::TreeObject& members,
                              Durability durability)
{
    json::TreeObject file{{"format_version", formatVersion}};
    for (const auto& member : members)
        file[member.key()] = member.value();
    return replaceFile(disk, path, json::fileText(file), durability);
}

json::TreeArray StateFile::listOf(BrokerSet set)
{
    const auto ids = set.list();
    return json::TreeArray(ids.begin(), ids.end());
}

std::optional<std::int64_t> StateFile::number(const std::string& name, std::int64_t lowest, std::int64_t highest) const
{
    const auto value = json::integerOf(json::memberOf(m_tree, name));
    return value >= lowest && value <= highest ? value : std::nullopt;
}

bool StateFile::isTrue(const std::string& name) const
{
    return json::memberOf(m_tree, name) == true;
}

BrokerSet StateFile::brokers(const std::string& name) const
{
    BrokerSet found;
    for (const json::Tree& element : json::elementsOf(json::memberOf(m_tree, name))) {
        if (const auto id = json::integerOf(element); id >= 1 && id <= maxBrokers)
            found.add(static_cast<int>(*id));
    }
    return found;
}

std::vector<StateFile> StateFile::objects(const std::string& name) const
{
    std::vector<StateFile> found;
    for (const json::Tree& element : json::elementsOf(json::memberOf(m_tree, name)))
        found.push_back(StateFile(element));
    return found;
}

} // namespace minikafka
