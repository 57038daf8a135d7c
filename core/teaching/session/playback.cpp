#include "core/teaching/session/playback.h"

namespace minikafka {

void Playback::setPaused(bool paused)
{
    m_isPaused = paused;
    reschedule();
}

std::optional<std::string> Playback::apply(const command::Time& time)
{
    using Move = command::Time::Move;
    if (time.move == Move::Speed) {
        m_speedPercent = static_cast<int>(std::clamp<std::int64_t>(time.amount, 10, 1000));
        reschedule();
        return concat("Time runs at ", decimal(m_speedPercent / 100.0), "×");
    }
    if (time.move != Move::Pause && time.move != Move::Resume)
        return std::nullopt;
    setPaused(time.move == Move::Pause);
    return m_isPaused ? "Paused" : "Time runs";
}

void Playback::reschedule()
{
    const auto next = m_isPaused ? std::nullopt : m_nextIn();
    if (!next) {
        m_timer = {};
        m_since.reset();
        return;
    }
    // Counted from when the last step was due, so that late timers do not add up to a slower rate.
    m_since = m_since.value_or(m_wall.uptime());
    const Milliseconds due = *m_since + (*next * 100 / m_speedPercent);
    m_timer = m_wall.after(std::max(due - m_wall.uptime(), Milliseconds(0)), [this, due] {
        constexpr Milliseconds mostToCatchUp{250};
        m_since = std::max(due, m_wall.uptime() - mostToCatchUp);
        if (m_nextIn())
            m_playNext();
        reschedule();
    });
}

} // namespace minikafka
