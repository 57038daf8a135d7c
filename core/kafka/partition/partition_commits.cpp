#include "core/kafka/partition/partition_commits.h"

#include "core/base/text/text.h"
#include "core/kafka/api/limits.h"

#include <algorithm>

namespace minikafka {

std::optional<Offset> PartitionCommits::of(std::string_view group) const
{
    const CommittedOffsets& commits = all();
    const auto found = commits.find(group);
    return found == commits.end() ? std::nullopt : found->second.offset;
}

Result<void> PartitionCommits::checkIsKnown(const std::string& group, bool namesPartition) const
{
    const CommittedOffsets& commits = all();
    const auto found = commits.contains(group) ? commits.find(group) : commits.find(anyOtherGroup);
    if (found == commits.end() || !found->second.isLost())
        return {};
    const std::string ending = namesPartition ? concat(" partition=", m_where.partition) : "";
    return fail(ErrorCode::Conflict,
                concat("The commit of group \"", shortened(group, 60), "\" on ", m_where.topic, ending,
                       " may be lost: the file that held it was damaged. To reset the group, commit the offset that it "
                       "should read next, or type: rewind ",
                       m_where.topic, " GROUP start", ending,
                       found->first == group
                           ? ""
                           : concat(". To let every group with no commit start as a new one, type: delete-group ",
                                    m_where.topic, " ", anyOtherGroup)));
}

void PartitionCommits::noteFetch(const std::string& group, OffsetRange offsets)
{
    if (m_lastFetches.size() < limits::maxGroups || m_lastFetches.contains(group))
        m_lastFetches[group] = offsets;
}

std::vector<GroupInfo> PartitionCommits::groups() const
{
    std::vector<GroupInfo> groups;
    for (const auto& [group, commit] : all()) {
        const auto fetch = m_lastFetches.find(group);
        groups.push_back({group, m_where.partition, commit.offset,
                          fetch == m_lastFetches.end() ? std::nullopt : std::optional(fetch->second), commit.isLost()});
    }
    for (const auto& [group, offsets] : m_lastFetches) {
        if (!all().contains(group))
            groups.push_back({group, m_where.partition, std::nullopt, offsets});
    }
    return groups;
}

} // namespace minikafka
