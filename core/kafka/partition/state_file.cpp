#include "core/kafka/partition/state_file.h"

#include "core/base/json/json.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka {
namespace {

constexpr std::int64_t formatVersion = 1;

} // namespace

StateFile::StateFile(std::string_view validText)
{
    const json::Value whole(validText);
    if (whole.type() != json::Type::Object)
        return;
    for (json::Members members(whole); const auto member = members.next();)
        m_members[lowerCased(member->name.string())] = member->value.text();
}

Result<StateFile> StateFile::load(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) * 1024;
    const auto saved = readWhole(disk, path, maxBytes);
    if (!saved)
        return fail(saved.error().code == ErrorCode::TooLarge ? ErrorCode::Corrupt : saved.error().code,
                    saved.error().message);

    const std::string name = path.filename().string();
    const std::string text = decodeSavedText(*saved);
    if (const auto error = json::findError(text, {.allowTrailingCommas = true}))
        return fail(ErrorCode::Corrupt, concat(name, " is not valid JSON: ", json::describe(*error, text), "."));
    StateFile file(text);
    const auto version = file.number("format_version", 1, INT64_MAX);
    if (!version)
        return fail(ErrorCode::Corrupt, name + R"( lacks "format_version": 1.)");
    if (version > formatVersion)
        return fail(ErrorCode::Unavailable, name + " has a format that needs a newer Mini Kafka.");
    return file;
}

Result<void> StateFile::store(FileSystem& disk, const Path& path, std::string_view members, Durability durability)
{
    return replaceFile(disk, path, concat(R"({"format_version": )", formatVersion, ", ", members, "}\n"), durability);
}

std::optional<std::int64_t> StateFile::number(const std::string& name, std::int64_t lowest, std::int64_t highest) const
{
    const auto value = m_members.contains(name) ? json::wholeNumber(json::Value(m_members.at(name))) : std::nullopt;
    return value >= lowest && value <= highest ? value : std::nullopt;
}

bool StateFile::isTrue(const std::string& name) const
{
    return m_members.contains(name) && m_members.at(name) == "true";
}

BrokerSet StateFile::brokers(const std::string& name) const
{
    BrokerSet found;
    for (const std::string_view element : elements(name)) {
        if (const auto id = json::wholeNumber(json::Value(element)); id >= 1 && id <= maxBrokers)
            found.add(static_cast<int>(*id));
    }
    return found;
}

std::vector<StateFile> StateFile::objects(const std::string& name) const
{
    std::vector<StateFile> found;
    for (const std::string_view element : elements(name))
        found.push_back(StateFile(element));
    return found;
}

std::vector<std::string_view> StateFile::elements(const std::string& name) const
{
    std::vector<std::string_view> found;
    if (!m_members.contains(name) || !m_members.at(name).starts_with('['))
        return found;
    for (json::Members members{json::Value(m_members.at(name))}; const auto member = members.next();)
        found.push_back(member->value.text());
    return found;
}

} // namespace minikafka
