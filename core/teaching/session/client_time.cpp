#include "core/teaching/session/client_time.h"

#include "core/teaching/commands/script.h"

namespace minikafka {

ClientTime::ClientTime(Clock& wall, std::function<void()> settle, std::function<void()> changed)
    : m_settle(std::move(settle))
    , m_changed(std::move(changed))
    , m_wall(wall)
{
    // A request from outside can give the clients something to do, as an append does that wakes a member.
    m_clock.rescheduled = [this] {
        if (!m_catchUpTimer.isPending())
            m_catchUpTimer = m_wall.after(Milliseconds(0), [this] {
                catchUp();
                m_changed();
            });
    };
}

Result<std::string> ClientTime::move(const command::Time& time)
{
    m_changed();
    if (auto told = m_playback.apply(time))
        return *told;
    if (time.move != command::Time::Move::Step)
        return refuse("Nothing in a data folder can be undone. To go back in time, open a "
                      "lesson or the free sandbox in the window.");
    if (!nextIn())
        return refuse("No client is running, so there is no next step.");

    m_playback.setPaused(true);
    const Milliseconds before = m_clock.uptime();
    for (std::int64_t step = 0; step < time.amount && nextIn(); ++step) {
        const Milliseconds until = m_clock.uptime() + longestQuietStep;
        const std::uint64_t events = m_events;
        for (bool isQuiet = true; isQuiet && nextIn() && m_clock.uptime() < until;) {
            isQuiet = m_clock.isNextRoutine();
            advance(*nextIn());
            isQuiet = isQuiet && m_events == events;
        }
    }
    return durationText((m_clock.uptime() - before).count()) + " passed";
}

void ClientTime::perform(const Command& command, std::int64_t producingRate, Reply<std::string> reply)
{
    if (const auto* time = command.as<command::Time>())
        return reply(move(*time));
    const Milliseconds duration = command.as<command::Wait>()->duration;
    if (m_playback.isPaused() && producingRate * duration.count() / 1000 > workspaceBudget.records)
        return reply(fail(ErrorCode::TooLarge, "That would produce more than the limit of ",
                          counted(workspaceBudget.records, "record"), " at once."));
    m_waits.emplace(m_clock.uptime() + duration, [duration, reply = std::move(reply)](const Result<std::string>&) {
        reply(durationText(duration.count()) + " passed");
    });
    advance(m_playback.isPaused() ? duration : Milliseconds(0));
    m_playback.reschedule();
}

void ClientTime::catchUp()
{
    runTicks(Milliseconds(0));
    m_catchUpTimer = {};
    m_playback.reschedule();
}

std::optional<Milliseconds> ClientTime::nextIn() const
{
    const auto timer = m_clock.timeToNext();
    if (m_waits.empty())
        return timer;
    const Milliseconds wait = std::max(m_waits.begin()->first - m_clock.uptime(), Milliseconds(0));
    return std::min(timer.value_or(wait), wait);
}

void ClientTime::runTicks(Milliseconds duration)
{
    for (auto next = m_clock.timeToNext(); next && *next <= duration; next = m_clock.timeToNext()) {
        m_clock.advance(*next);
        m_settle();
        duration -= *next;
    }
    m_clock.advance(duration);
}

void ClientTime::advance(Milliseconds duration)
{
    // The timers first: a wait includes what is due at its very end, in a replay as it did the first time.
    runTicks(duration);
    while (!m_waits.empty() && m_waits.begin()->first <= m_clock.uptime())
        m_waits.extract(m_waits.begin()).mapped()({});
    m_changed();
}

} // namespace minikafka
