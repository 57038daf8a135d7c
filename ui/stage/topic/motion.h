// The stage's animations. Each is only a way of arriving at what the snapshot already says, and each has at most one
// destination: a change that comes during a move replaces it. So a flood is merged, and nothing ever queues up.
#pragma once

#include "core/teaching/inspect/snapshot.h"

namespace minikafka::ui {

/// A number on its way to a target.
class Glide {
public:
    static constexpr Milliseconds duration{220};

    void jumpTo(double target);
    void glideTo(double target, Milliseconds now);
    [[nodiscard]] double at(Milliseconds now) const;
    [[nodiscard]] double target() const { return m_target; }
    [[nodiscard]] bool isMoving(Milliseconds now) const { return m_from != m_target && now < m_started + duration; }

private:
    double m_from = 0;
    double m_target = 0;
    Milliseconds m_started{0};
};

/// Some cells that light up and fade.
struct Flash {
    static constexpr Milliseconds duration{650};

    OffsetRange offsets;
    std::optional<std::string> group; ///< Who read them. None for an append, or a read without a group.
    Milliseconds started{0};

    /// From 0, just begun, to 1, over.
    [[nodiscard]] double progress(Milliseconds now) const;
};

class StageMotion {
public:
    struct FlagMotion {
        std::optional<Glide> committed;
        std::optional<Glide> position;
    };

    /// Forgets everything, so that the next topic appears at rest.
    void reset() { *this = {}; }
    /// Returns whether the log grew.
    bool followHighWatermark(Offset highWatermark, Milliseconds now);
    /// `shown` are the lanes in view. A lane that has just come into view starts at rest.
    void followLanes(const std::vector<Lane>& shown, Milliseconds now);
    void flashRead(OffsetRange offsets, std::optional<std::string> group, Milliseconds now);

    /// Whether appends come so fast that a glide would only trail behind them.
    [[nodiscard]] bool isFlooded() const { return m_flooded; }
    [[nodiscard]] bool isMoving(Milliseconds now) const;
    [[nodiscard]] double highWatermark(Milliseconds now) const { return m_highWatermark.at(now); }
    [[nodiscard]] const Flash& appended() const { return m_appended; }
    [[nodiscard]] const Flash& read() const { return m_read; }
    [[nodiscard]] const FlagMotion* flags(const std::string& group) const;

private:
    std::optional<Offset> m_knownHighWatermark;
    Glide m_highWatermark;
    bool m_flooded = false;
    Flash m_appended;
    Flash m_read;
    std::map<std::string, FlagMotion> m_flags;
};

} // namespace minikafka::ui
