// The recent events, for Activity. What a person does gets an entry of its own. A flood, or a client that keeps
// going by itself, is merged into a running entry, so that 50,000 requests a second cost the window one line.
#pragma once

#include "core/teaching/commands/curl.h"
#include "core/teaching/inspect/allowance.h"
#include "core/teaching/narration/narration.h"

#include <deque>

namespace minikafka {

struct ActivityEntry {
    enum class Tone { Normal, Problem, Refusal };

    std::uint64_t id = 0; ///< Rises. An entry that has grown comes again with the same id.
    TimestampMs time = 0;
    Origin origin = Origin::Window;
    Tone tone = Tone::Normal;
    std::string topic;
    std::optional<std::string> group;
    Narration narration;
    std::optional<HttpCall> call;
    std::optional<OffsetRange> focus; ///< Where on the strip a group read, or where its flag went.
    bool isRead = false;
    std::string line = {}; ///< The console line that does the same, if there is one.
    bool wasTyped = false; ///< If so, the console has shown the outcome already.
    bool isAboutFiles = false;
    std::optional<Offset> lookedUp = {};
    int partition = 0;
};

class Journal {
public:
    static constexpr std::size_t maxEntries = 200;

    explicit Journal(const Clock& clock) : m_clock(clock) {}

    void observe(const Event& event);
    /// The command that the next event comes from. An empty line means none.
    void expect(std::string line, bool isTyped);
    /// Makes every entry count as new again.
    void retell();
    void clear() { m_entries.clear(); }
    /// The entries that are new or have grown since the last call, oldest first.
    [[nodiscard]] std::vector<ActivityEntry> takeChanges();

private:
    struct Entry {
        std::uint64_t id;
        TimestampMs time;
        Milliseconds lastGrown;
        Event event;
        std::int64_t times = 1;
        bool isMiscellany = false; ///< It counts events that have nothing in common but their haste.
        bool changed = true;
        std::string line = {};
        bool wasTyped = false;
    };

    /// The recent entry that `event` can join, if any.
    Entry* findRunning(const Event& event, bool miscellany);
    void add(const Event& event, bool miscellany);
    [[nodiscard]] static ActivityEntry describe(const Entry& entry);

    const Clock& m_clock;
    std::deque<Entry> m_entries;
    std::uint64_t m_lastId = 0;
    std::string m_expectedLine;
    bool m_isTyped = false;
    Allowance m_allowance{40, Milliseconds(250)};
};

} // namespace minikafka
