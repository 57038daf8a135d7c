// The one line that a class reads. Activity lists everything. The caption picks the most important thing that has
// happened on the stage, joins it with its cause, and holds it until it can have been read.
//
// The user's own action is told at once. So is everything while time is paused, since each step is then asked for.
#pragma once

#include "core/teaching/inspect/journal.h"

namespace minikafka {

/// What the class can see. An empty field means all of them.
struct CaptionScope {
    std::optional<std::string> topic = {};
    std::optional<int> partition = {};
    std::optional<std::string> group = {};
    bool showsRebalances = true;

    bool operator==(const CaptionScope&) const = default;
};

class Caption {
public:
    enum class Weight {
        Routine, ///< A running client reads or writes.
        Notable, ///< Somebody did something, or a rebalance took a step.
        Major,   ///< A broker, a leader, an ISR or a group's members changed.
        Loss,
    };

    /// A line about something that has left the stage is dropped.
    void setScope(const CaptionScope& scope);
    /// `now` is the time of the viewer's clock, which never pauses.
    void take(std::span<const ActivityEntry> entries, bool isPaused, Milliseconds now);
    /// For what no event reports. It is shown at once.
    void announce(Narration narration, Weight weight, Milliseconds now);
    /// Shows the line that waits, if its time has come.
    void update(Milliseconds now);

    [[nodiscard]] const Narration& text() const { return m_shown.narration; }
    /// When update() should be called. Nothing, if no line waits.
    [[nodiscard]] std::optional<Milliseconds> nextChange() const;

private:
    struct Line {
        Narration narration;
        Weight weight = Weight::Routine;
        std::string topic = {};
        std::optional<std::string> group = {};
    };
    using Entries = std::vector<const ActivityEntry*>;

    [[nodiscard]] Narration tell(const ActivityEntry& chosen, const Entries& onStage) const;
    void show(Line line, Milliseconds now);
    /// Until when the shown line keeps a line of this weight waiting.
    [[nodiscard]] Milliseconds heldUntil(Weight challenger) const;

    CaptionScope m_scope;
    Line m_shown;
    Milliseconds m_shownAt{0};
    std::optional<Line> m_waiting;
    std::map<std::string, std::string> m_rebalanceCauses; ///< By group, while it rebalances.
};

} // namespace minikafka
