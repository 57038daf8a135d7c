// Runs experiments on a thread of their own, so that neither the window nor the broker waits for them.
//
// That thread shares only one thing with the broker: the flag that cancels it. It has its own files and its own broker,
// and sends back copies of its results.
#include "core/base/io/mailbox.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/lab/measure.h"
#include "core/teaching/lab/report.h"

#include <atomic>
#include <thread>

namespace minikafka {
namespace {

class ThreadedLab final : public Lab {
public:
    explicit ThreadedLab(std::function<void()> changed) : m_changed(std::move(changed)) {}

    ~ThreadedLab() override
    {
        m_isCancelled = true;
        if (m_thread.joinable())
            m_thread.join();
    }

    void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply) override
    {
        if (m_thread.joinable())
            return reply(fail(ErrorCode::Conflict, "The lab is measuring already. Wait for it, or stop it."));
        m_isCancelled = false;
        m_reply = std::move(reply);
        m_state.running
            = std::make_shared<const lab::Outcome>(lab::Outcome::blank(request.experiment.value_or(allExperiments[0])));
        m_state.problem.clear();
        ++m_state.starts;
        m_changed();

        m_thread = std::thread([this, dataFolder, request] {
            post([this, found = work(dataFolder, request)] {
                m_thread.join();
                m_state.running.reset();
                if (!found && !m_isCancelled)
                    m_state.problem = found.error().message;
                std::exchange(m_reply, {})(found);
            });
        });
    }

    bool cancel() override
    {
        m_isCancelled = true;
        return m_thread.joinable();
    }

    void removeLeftovers(const Path& dataFolder) override { lab::LabFolder::removeLeftover(dataFolder); }
    [[nodiscard]] const lab::LabState& state() const override { return m_state; }

private:
    // These two run on the experiment's thread.
    Result<std::string> work(const Path& dataFolder, const command::Measure& request)
    {
        const auto wanted = request.experiment ? std::vector{*request.experiment}
                                               : std::vector(allExperiments.begin(), allExperiments.end());
        const auto copyOf = [&](lab::Outcome outcome) {
            outcome.guess = request.guess;
            return std::make_shared<const lab::Outcome>(std::move(outcome));
        };
        lab::Conditions conditions;
        conditions.isCancelled = [this] { return m_isCancelled.load(); };
        // Report progress at most ten times a second: drawing it takes processor time from the next trial.
        conditions.progressed = [&, lastReported = lab::Seconds(0)](const lab::Outcome& outcome) mutable {
            if (const lab::Seconds now = conditions.now();
                now - lastReported > Milliseconds(100) || outcome.progress == 0) {
                lastReported = now;
                post([this, running = copyOf(outcome)] { m_state.running = running; });
            }
        };
        if (dataFolder.empty())
            return fail(ErrorCode::Unavailable, "The lab measures the data folder's disk, and no data folder is open.");
        lab::LabFolder::removeLeftover(dataFolder);
        if (const auto room = lab::checkRoom(wanted, dataFolder, conditions); !room)
            return fail(room.error());

        std::string found;
        for (const Experiment experiment : wanted) {
            conditions.progressed(lab::Outcome::blank(experiment));
            const auto outcome = lab::measure(experiment, dataFolder, conditions);
            if (!outcome)
                return fail(outcome.error());
            const lab::OutcomePtr finished = copyOf(*outcome);
            append(found, found.empty() ? "" : "\n\n", lab::summaryOf(*finished));
            post([this, finished] { m_state.finished[finished->experiment] = m_state.running = finished; });
        }
        return found;
    }

    void post(std::function<void()> change)
    {
        m_mailbox.post([this, change = std::move(change)] {
            change();
            m_changed();
        });
    }

    std::function<void()> m_changed;
    lab::LabState m_state;
    Reply<std::string> m_reply;
    std::atomic<bool> m_isCancelled = false;
    Mailbox m_mailbox;
    std::thread m_thread;
};

} // namespace

std::unique_ptr<Lab> makeThreadedLab(std::function<void()> changed)
{
    return std::make_unique<ThreadedLab>(std::move(changed));
}

} // namespace minikafka
