#include "core/teaching/lab/lab.h"

#include "core/base/text/text.h"
#include "core/teaching/lab/lab_folder.h"
#include "core/teaching/lab/measure.h"
#include "core/teaching/lab/report.h"

#include <QObject>

namespace minikafka::lab {

Lab::Lab(std::function<void()> changed) : m_changed(std::move(changed)), m_mailbox(std::make_unique<QObject>()) {}

Lab::~Lab()
{
    m_isCancelled = true;
    if (m_thread.joinable())
        m_thread.join();
}

void Lab::measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply)
{
    if (m_thread.joinable())
        return reply(fail(ErrorCode::Conflict, "The lab is measuring already. Wait for it, or type: stop-measuring"));
    m_isCancelled = false;
    m_reply = std::move(reply);
    m_state.running = std::make_shared<const Outcome>(Outcome::blank(request.experiment.value_or(allExperiments[0])));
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

bool Lab::cancel()
{
    m_isCancelled = true;
    return m_thread.joinable();
}

Result<std::string> Lab::work(const Path& dataFolder, const command::Measure& request)
{
    const auto wanted = request.experiment ? std::vector{*request.experiment}
                                           : std::vector(allExperiments.begin(), allExperiments.end());
    const auto copyOf = [&](Outcome outcome) {
        outcome.guess = request.guess;
        return std::make_shared<const Outcome>(std::move(outcome));
    };
    Conditions conditions;
    conditions.isCancelled = [this] { return m_isCancelled.load(); };
    // Report progress at most ten times a second: drawing it takes processor time from the next trial.
    conditions.progressed = [&, lastTold = Seconds(0)](const Outcome& outcome) mutable {
        if (const Seconds now = conditions.now(); now - lastTold > Milliseconds(100) || outcome.progress == 0) {
            lastTold = now;
            post([this, running = copyOf(outcome)] { m_state.running = running; });
        }
    };
    if (dataFolder.empty())
        return fail(ErrorCode::Unavailable, "The lab measures the data folder's disk, and no data folder is open.");
    LabFolder::removeLeftover(dataFolder);
    if (const auto room = checkRoom(wanted, dataFolder, conditions); !room)
        return fail(room.error());

    std::string found;
    for (const Experiment experiment : wanted) {
        conditions.progressed(Outcome::blank(experiment));
        const auto outcome = lab::measure(experiment, dataFolder, conditions);
        if (!outcome)
            return fail(outcome.error());
        const OutcomePtr finished = copyOf(*outcome);
        append(found, found.empty() ? "" : "\n\n", summaryOf(*finished));
        post([this, finished] { m_state.finished[finished->experiment] = m_state.running = finished; });
    }
    return found;
}

void Lab::post(std::function<void()> change)
{
    QMetaObject::invokeMethod(
        m_mailbox.get(),
        [this, change = std::move(change)] {
            change();
            m_changed();
        },
        Qt::QueuedConnection);
}

} // namespace minikafka::lab
