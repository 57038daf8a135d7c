#include "core/teaching/session/script_player.h"

namespace minikafka {

void ScriptPlayer::play()
{
    constexpr Milliseconds slice{20}; // Then the window and the other clients get a turn.
    const auto alive = shared_from_this();
    const Milliseconds until = m_host.wall.uptime() + slice;
    m_isPlaying = true;
    while (!m_isAwaiting && m_next < m_script.size() && m_host.wall.uptime() <= until) {
        m_isAwaiting = true;
        m_host.perform(m_script[m_next].command, [weak = weak_from_this()](const Result<std::string>& answer) {
            if (const auto player = weak.lock())
                player->take(answer);
        });
    }
    m_isPlaying = false;
    if (m_isAwaiting)
        return;
    if (m_next < m_script.size())
        start();
    else
        m_host.finished({});
}

void ScriptPlayer::take(const Result<std::string>& answer)
{
    m_hasFailed = !answer;
    if (!answer)
        return m_host.finished(failAtLine(m_script[m_next].number, answer.error().message));
    m_host.print(*answer);
    ++m_next;
    m_isAwaiting = false;
    if (!m_isPlaying)
        play(); // At once, so that no time passes between a wait and the command after it.
}

} // namespace minikafka
