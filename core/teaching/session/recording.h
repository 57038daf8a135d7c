// What has been done in a workspace, kept so that it can be saved as a script. Run on an empty folder, that script
// leads to the same records, commits and ledgers. Only the records' times differ.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/teaching/commands/command.h"

#include <set>

namespace minikafka {

/// Reports each command and request that has had an effect, before it is answered. Running them again, in the same
/// order, leads to the same state.
struct Recorder {
    /// Returns whether it wants more commands. Empty if nothing is being recorded.
    std::function<bool(const Command&)> listener;

    void record(const Command& command)
    {
        if (listener && !listener(command))
            listener = {};
    }
};

struct RecordedScript {
    std::string text;
    bool isWhole = true; ///< If not, a comment in the text says what it leaves out.
};

class Recording {
public:
    static constexpr std::size_t maxCommands = 10'000;
    static constexpr std::size_t maxBytes = std::size_t(4) << 20;
    /// A script begins by making the records that its topics held beforehand, if they are no more than this.
    static constexpr std::int64_t maxEarlierRecords = 1'000;

    explicit Recording(const Clock& clientClock) : m_clock(clientClock) {}

    void observe(const Event& event);
    /// Adds a comment, once, that the script does not repeat what Kafka clients have done.
    void noteKafkaClient();
    /// Adds a comment in place of a command that cannot be replayed.
    void noteLeftOut(const std::string& line);
    /// Returns false once the recording is full.
    bool add(const Command& command);

    /// It begins by making the topics from before the recording that were used, and also `topicOnStage`.
    [[nodiscard]] RecordedScript script(Inspect& cluster, const std::string& topicOnStage) const;

private:
    void noteShareGroup(const Event& event);
    using Partitions = std::map<int, event::TopicLoaded>;
    [[nodiscard]] RecordedScript earlierState(Inspect& cluster, const std::string& topicOnStage) const;

    const Clock& m_clock;
    std::map<std::string, Partitions> m_found; ///< The topics that came from disk, as they were then.
    std::set<std::string> m_used;              ///< The found topics that a client has used.
    std::set<std::string> m_altered;           ///< The found topics whose earlier records are gone or edited.
    std::string m_lines;
    std::size_t m_count = 0;
    Milliseconds m_until = m_clock.uptime();
    bool m_isFull = false;
    bool m_hasReplicas = false;
    bool m_hasMissedKafkaClients = false;
    bool m_hasMissedImports = false;
    bool m_hasMissedShareState = false;
    std::set<std::pair<std::string, std::string>> m_shareGroups; ///< Those that have been seen, by topic and group.
};

} // namespace minikafka
