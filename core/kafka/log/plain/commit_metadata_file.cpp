#include "core/kafka/log/plain/commit_metadata_file.h"

#include "core/base/json/tree.h"
#include "core/base/text/text.h"

namespace minikafka {

Result<void> CommitMetadataFile::addTo(CommittedOffsets& commits)
{
    const auto saved = readWhole(m_disk, m_path, std::int64_t(64) << 20);
    if (!saved && saved.error().code != ErrorCode::NotFound)
        return fail(saved.error());
    m_text = saved.value_or("");
    for (const std::string& line : splitAt(m_text, '\n')) {
        const auto tree = json::parseTree(line);
        const json::TreeArray* parts = tree ? tree->if_array() : nullptr;
        if (!parts || parts->size() != 3 || !parts->front().is_string() || !parts->back().is_string())
            continue;
        const auto commit = commits.find(json::textOf(parts->front()));
        if (commit != commits.end() && !commit->second.isLost()
            && commit->second.offset == json::integerOf((*parts)[1]))
            commit->second.metadata = json::textOf(parts->back());
    }
    return {};
}

Result<void> CommitMetadataFile::store(const CommittedOffsets& before, const CommittedOffsets& after,
                                       Durability durability)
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

    auto stored = text == m_text ? Result<void>{} : replaceFile(m_disk, m_path, text, durability);
    if (stored)
        m_text = std::move(text);
    return stored;
}

} // namespace minikafka
