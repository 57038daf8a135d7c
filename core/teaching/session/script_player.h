// Runs a script, each command when the one before it is done, and stops at the first that fails.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/teaching/commands/script.h"

namespace minikafka {

using Perform = std::function<void(const Command&, Reply<std::string>)>;

struct ScriptOutput {
    std::function<void(const std::string&)> print; ///< One command's answer, without a final newline.
    Reply<void> finished;
};

/// The script stops when the player is destroyed.
class ScriptPlayer : public std::enable_shared_from_this<ScriptPlayer> {
public:
    ScriptPlayer(Clock& wall, Script script, Perform perform, ScriptOutput output)
        : m_wall(wall)
        , m_script(std::move(script))
        , m_perform(std::move(perform))
        , m_output(std::move(output))
    {
    }

    /// The first command runs from the event loop.
    void start()
    {
        m_timer = m_wall.after(Milliseconds(1), [this] { play(); });
    }
    /// Whether it waits for an import, an export or a search.
    [[nodiscard]] bool awaitsTransfer() const
    {
        return m_isAwaiting && !m_hasFailed && m_script[m_next].command.target() == Target::Transfers;
    }

private:
    void play();
    void take(const Result<std::string>& answer);

    Clock& m_wall;
    Script m_script;
    Perform m_perform;
    ScriptOutput m_output;
    std::size_t m_next = 0;
    bool m_isAwaiting = false;
    bool m_isPlaying = false;
    bool m_hasFailed = false;
    Timer m_timer;
};

} // namespace minikafka
