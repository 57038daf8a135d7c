// The animations of the topic view. Each only moves towards what the snapshot already says. A change that comes during
// a move replaces the move's target, so many fast changes merge and nothing ever queues up.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/stage/strip/glide.h"

namespace minikafka::ui {

/// Some cells that light up and fade.
struct Flash {
    static constexpr Milliseconds duration{650};

    OffsetRange offsets;
    std::optional<std::string> group; ///< Who read them. None for an append, or a read without a group.
    Milliseconds started{0};

    /// From 0, just begun, to 1, finished.
    [[nodiscard]] double progress(Milliseconds now) const
    {
        return offsets.isEmpty() ? 1 : progressOf(now - started, duration);
    }
};

class StageMotion {
public:
    struct FlagMotion {
        std::optional<Glide> committed;
        std::optional<Glide> position;
    };

    void followHighWatermark(Offset highWatermark, Milliseconds now);
    /// `shown` are the lanes in view. A lane that has just come into view starts at rest.
    void followLanes(const std::vector<Lane>& shown, Milliseconds now);
    void flashRead(Flash flash) { m_read = std::move(flash); }

    /// Whether appends come so fast that a glide could never catch up.
    [[nodiscard]] bool isFlooded() const { return m_flooded; }
    [[nodiscard]] bool isMoving(Milliseconds now) const;
    [[nodiscard]] double highWatermark(Milliseconds now) const { return m_highWatermark.at(now); }
    [[nodiscard]] const Flash& appended() const { return m_appended; }
    [[nodiscard]] const Flash& read() const { return m_read; }
    [[nodiscard]] FlagMotion flags(const std::string& group) const
    {
        return m_flags.contains(group) ? m_flags.at(group) : FlagMotion{};
    }

private:
    std::optional<Offset> m_knownHighWatermark;
    Glide m_highWatermark;
    bool m_flooded = false;
    Flash m_appended;
    Flash m_read;
    std::map<std::string, FlagMotion> m_flags;
};

} // namespace minikafka::ui
