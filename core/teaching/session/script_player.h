// Runs a script, each command when the one before it is done, and stops at the first that fails.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/teaching/commands/script.h"

namespace minikafka {

using Perform = std::function<void(const Command&, Reply<std::string>)>;

/// What a script runs on, and where its output goes.
struct ScriptHost {
    Clock& wall;
    Perform perform;
    std::function<void(const std::string&)> print; ///< One command's answer, without a final newline.
    Reply<void> finished;
};

/// The script stops when the player is destroyed.
class ScriptPlayer : public std::enable_shared_from_this<ScriptPlayer> {
public:
    ScriptPlayer(Script script, ScriptHost host) : m_script(std::move(script)), m_host(std::move(host)) {}

    /// The first command runs from the event loop.
    void start()
    {
        m_timer = m_host.wall.after(Milliseconds(1), [this] { play(); });
    }
    /// Whether it waits for an import, an export or a search.
    [[nodiscard]] bool awaitsTransfer() const
    {
        return m_isAwaiting && !m_hasFailed && m_script[m_next].command.target() == Target::Transfers;
    }

private:
    void play();
    void take(const Result<std::string>& answer);

    Script m_script;
    ScriptHost m_host;
    std::size_t m_next = 0;
    bool m_isAwaiting = false;
    bool m_isPlaying = false;
    bool m_hasFailed = false;
    Timer m_timer;
};

} // namespace minikafka
