#include "core/kafka/log/plain/offsets_file.h"

#include "core/base/json/tree.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

Result<std::string> readIfPresent(FileSystem& disk, const Path& path, const char* ifMissing)
{
    constexpr std::int64_t maxFileBytes = std::int64_t(64) << 20;
    auto saved = readWhole(disk, path, maxFileBytes);
    if (!saved && saved.error().code == ErrorCode::NotFound)
        return ifMissing;
    return saved;
}

std::string print(const CommittedOffsets& offsets)
{
    std::string text = "{";
    for (const auto& [group, commit] : offsets) {
        text += text.size() == 1 ? "\n  " : ",\n  ";
        json::appendQuoted(text, group);
        append(text, ": ", commit.offset ? concat(*commit.offset) : "null");
    }
    return text + (offsets.empty() ? "}\n" : "\n}\n");
}

CommittedOffset commitIn(std::string_view value)
{
    const auto offset = json::findError(value) ? std::nullopt : json::wholeNumber(json::Value(value));
    return {offset >= 0 ? offset : std::nullopt};
}

/// Removes a quoted JSON string from the start of `text` and returns it. Returns "" if no valid string is there.
std::string_view takeString(std::string_view& text)
{
    const auto string = text.substr(0, text.starts_with('"') ? json::stringLength(text) : 0);
    if (json::findError(string))
        return {};
    text.remove_prefix(string.size());
    return string;
}

/// Rescues the entries of a broken file. Unreadable text or a missing end may hide more groups: see `anyOtherGroup`.
CommittedOffsets entriesLeftIn(std::string_view text)
{
    const auto skip = [&](std::string_view characters) {
        text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    };
    text.remove_prefix(text.starts_with(utf8Bom) ? utf8Bom.size() : 0);
    CommittedOffsets found;
    bool hasStrayText = !trimmed(text).ends_with('}');
    for (skip("{}, \t\r\n"); !text.empty(); skip("{}, \t\r\n")) {
        const std::string_view start = text;
        const auto name = takeString(text);
        skip(" \t");
        if (name.empty() || !text.starts_with(':')) {
            hasStrayText = true;
            text = start.substr(std::min(start.find_first_of("\"\n", 1), start.size()));
            continue;
        }
        const std::size_t end = std::min(text.find_first_of("\"}\r\n"), text.size());
        auto value = trimmed(text.substr(1, end - 1));
        value = value.substr(0, value.find_last_not_of(", \t") + 1);
        hasStrayText = hasStrayText || value.find(':') != std::string_view::npos;
        // A number at the very end of the file may be cut short (12 from 123), so that commit counts as lost.
        found[json::Value(name).string()] = end < text.size() ? commitIn(value) : CommittedOffset{};
        text.remove_prefix(end);
    }
    if (hasStrayText)
        found[std::string(anyOtherGroup)] = {};
    return found;
}

/// Sets the metadata of each commit that has a valid line in `text`.
void addMetadata(std::string_view text, CommittedOffsets& commits)
{
    for (const std::string& line : splitAt(text, '\n')) {
        const auto tree = json::parseTree(line);
        const json::TreeArray* parts = tree ? tree->if_array() : nullptr;
        if (!parts || parts->size() != 3 || !parts->front().is_string() || !parts->back().is_string())
            continue;
        const auto commit = commits.find(json::textOf(parts->front()));
        if (commit != commits.end() && !commit->second.isLost()
            && commit->second.offset == json::integerOf((*parts)[1]))
            commit->second.metadata = json::textOf(parts->back());
    }
}

std::string printMetadata(const CommittedOffsets& before, const CommittedOffsets& after)
{
    std::string text;
    const auto addLine = [&](const std::string& group, const CommittedOffset& commit) {
        if (commit.offset && !commit.metadata.empty())
            append(text, json::serialized(json::TreeArray{group, *commit.offset, commit.metadata}), "\n");
    };
    for (const auto& [group, commit] : before) {
        if (!commit.metadata.empty() && after.contains(group) && after.at(group).offset != commit.offset)
            addLine(group, commit);
    }
    for (const auto& [group, commit] : after)
        addLine(group, commit);
    return text;
}

} // namespace

Result<void> OffsetsFile::load()
{
    const FileState state = currentState();
    const auto bytes = readIfPresent(m_disk, m_path, "{}");
    if (!bytes)
        return fail(bytes.error());
    // A file that is not valid text is parsed as it is, so that its whole entries are kept.
    CommittedOffsets found = parse(decodeStoredText(*bytes).value_or(*bytes));
    if (auto read = assignOrFail(m_metadata, readIfPresent(m_disk, metadataPath(), "")); !read)
        return read;
    addMetadata(m_metadata, found);
    if (m_damaged && m_wasLoaded)
        keepWhatWeKnew(found);
    m_offsets = std::move(found);
    m_known = state;
    m_wasLoaded = true;
    return {};
}

Result<void> OffsetsFile::store(CommittedOffsets offsets, Durability durability)
{
    if (m_damaged) {
        const auto aside = setAside(m_disk, m_path, {}, "damaged");
        if (!aside)
            return fail(aside.error());
        m_damaged = false;
        m_report(concat("Kept the damaged offsets.json as ", *aside, " before writing a new one."));
    }
    if (std::string metadata = printMetadata(m_offsets, offsets); metadata != m_metadata) {
        if (auto stored = replaceFile(m_disk, metadataPath(), metadata, durability); !stored)
            return stored;
        m_metadata = std::move(metadata);
    }
    if (auto replaced = replaceFile(m_disk, m_path, print(offsets), durability); !replaced)
        return replaced;
    m_known = currentState();
    m_offsets = std::move(offsets);
    return {};
}

CommittedOffsets OffsetsFile::parse(const std::string& text)
{
    const auto reportDamage = [&](const std::string& what) {
        m_damaged = true;
        m_report(concat("offsets.json ", what, ". Mend it and save, and it is loaded again."));
    };
    m_damaged = false;
    // Accept a trailing comma: it is often left behind when somebody deletes the last group in an editor.
    if (const auto error = json::findError(text, {.allowTrailingCommas = true}); error && !json::isPythonJson(text)) {
        reportDamage(trimmed(text).empty() ? "is empty. With no commits, it should hold {}"
                     : isUtf8(text)        ? "is not JSON: " + json::describe(*error, text)
                                           : "is not UTF-8 text, so save it as UTF-8");
        return entriesLeftIn(text);
    }
    if (json::Value(text).type() != json::Type::Object) {
        reportDamage(R"(should look like {"analytics": 8})");
        return entriesLeftIn(text);
    }

    CommittedOffsets found;
    for (json::Members members{json::Value(text)}; const auto member = members.next();) {
        const CommittedOffset& commit = found[member->name.string()] = commitIn(member->value.text());
        if (commit.isLost() && member->value.text() != "null" && !m_damaged)
            reportDamage(concat("gives no offset for group ", shortened(member->name.text(), 80)));
    }
    return found;
}

void OffsetsFile::keepWhatWeKnew(CommittedOffsets& found) const
{
    if (const auto others = found.find(anyOtherGroup); others != found.end() && others->second.isLost()) {
        found.erase(others);
        found.insert(m_offsets.begin(), m_offsets.end());
    }
    for (auto& [group, commit] : found) {
        if (commit.isLost() && m_offsets.contains(group))
            commit = m_offsets.at(group);
    }
}

} // namespace minikafka
