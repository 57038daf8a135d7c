// Which groups have lost their commit, because the file that held it was damaged.
#pragma once

#include "core/kafka/api/types.h"
#include "core/kafka/record/commit_record.h"

#include <set>

namespace minikafka {

class LostCommits {
public:
    /// `groups` is the broker's list for one topic. It must outlive this object.
    explicit LostCommits(const std::vector<GroupInfo>& groups)
    {
        for (const GroupInfo& it : groups) {
            if (it.isCommitLost)
                m_lost.emplace(it.group, it.partition);
        }
    }

    /// Damage can also destroy a group's name. The broker then lists `anyOtherGroup`, and every group that has no
    /// commit on that partition may have lost one.
    [[nodiscard]] bool isLost(std::string_view group, int partition, std::optional<Offset> committed) const
    {
        return !committed && (m_lost.contains({group, partition}) || m_lost.contains({anyOtherGroup, partition}));
    }

private:
    std::set<std::pair<std::string_view, int>> m_lost;
};

} // namespace minikafka
