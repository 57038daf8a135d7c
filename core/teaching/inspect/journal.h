// The recent events, for the Activity list. Each action of a person gets its own entry. The events of a flood, or of a
// client that runs by itself, are merged into one growing entry. So 50,000 requests a second add only one line.
#pragma once

#include "core/base/io/token_bucket.h"
#include "core/teaching/commands/curl.h"
#include "core/teaching/narration/narration.h"

#include <deque>

namespace minikafka {

struct ActivityEntry {
    enum class Tone { Normal, Problem, Refusal };

    std::uint64_t id = 0; ///< Ids rise. An entry that has grown is reported again with the same id.
    TimestampMs time = 0;
    Origin origin = Origin::Window;
    Tone tone = Tone::Normal;
    std::string topic = {};
    std::optional<std::string> group = {};
    Narration narration = {};
    std::optional<HttpCall> call = {};
    std::optional<OffsetRange> focus = {}; ///< The offsets that a group read, or where its commit or position moved.
    bool isRead = false;
    std::string line = {}; ///< The console line that does the same, if there is one.
    bool wasTyped = false; ///< If true, the console has already shown the outcome.
    bool isAboutFiles = false;
    std::optional<Offset> lookedUp = {};
    int partition = 0;
    std::shared_ptr<const Event> event = {}; ///< Null for an entry that only counts requests.
    std::int64_t times = 1;
};

class Journal {
public:
    static constexpr std::size_t maxEntries = 200;

    explicit Journal(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    /// Sets the console line of the command that will cause the next event. An empty line means that there is none.
    void expect(std::string line, bool isTyped);
    /// Marks every entry as changed, so that takeChanges() returns all of them again.
    void markAllChanged();
    void clear() { m_entries.clear(); }
    /// The entries that are new or have grown since the last call, oldest first.
    [[nodiscard]] std::vector<ActivityEntry> takeChanges();

private:
    struct Entry {
        ActivityEntry known; ///< The fields that cannot be worked out from the event.
        Milliseconds lastGrown;
        Event event;
        std::int64_t times = 1;
        bool isOverflow = false; ///< The entry counts unrelated events that came too fast to be listed.
        bool changed = true;
    };

    /// Returns a recent entry that `event` can be merged into, or null.
    Entry* findRunning(const Event& event, bool overflow);
    void add(const Event& event, bool overflow);
    [[nodiscard]] static ActivityEntry describe(const Entry& entry);

    const Clock& m_clock;
    std::deque<Entry> m_entries;
    std::uint64_t m_lastId = 0;
    std::string m_expectedLine;
    bool m_isTyped = false;
    TokenBucket m_allowance{40, Milliseconds(250)};
};

} // namespace minikafka
