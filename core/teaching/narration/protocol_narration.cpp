#include "core/teaching/narration/protocol_narration.h"

#include "core/base/text/encoding.h"
#include "core/teaching/narration/protocol_line.h"

namespace minikafka::wire {

std::string Line::Phrases::shown() const
{
    constexpr std::size_t longest = 400;
    return shortened(asUtf8(text.substr(0, 2 * longest)), longest)
           + (count > mostShown ? concat("; and ", count - mostShown, " more") : "");
}

void Line::answersEach(const std::function<void(std::size_t)>& onSuccess)
{
    for (std::size_t index = 0; index < seen.outcomes.size(); ++index) {
        const Outcome& outcome = seen.outcomes[index];
        const Fault& fault = outcome.fault;
        if (!fault) {
            onSuccess(index);
            continue;
        }
        if (!std::exchange(m_isFault, true)) // Make room, so that the first error is always shown.
            m_answer.count = std::min(m_answer.count, Phrases::mostShown - 1);
        const std::string subject = outcome.partition ? labelOf(outcome.where()) : outcome.name;
        answers(subject, subject.empty() ? "" : ": ", nameOf(fault.code), fault.why.empty() ? "" : ". ", fault.why);
    }
}

void Line::answersEach(std::string_view success)
{
    answersEach([&](std::size_t) { answers(success); });
}

bool Line::answersWithFaults()
{
    answersEach([](std::size_t) {});
    return m_isFault;
}

TrafficLine Line::finish()
{
    if (seen.whyClosed) {
        m_isFault = true;
        answers("The connection was closed. ", *seen.whyClosed);
    }
    return {.client = seen.client,
            .request = concat(seen.api.name, " v", seen.version),
            .asked = m_asked.shown(),
            .answer = m_answer.text.empty() && !seen.isWaiting ? "nothing" : m_answer.shown(),
            .isFault = m_isFault,
            .isRoutine = isRoutine && !m_isFault};
}

std::optional<TrafficLine> narrateRequest(const Observation& seen)
{
    const int key = seen.api.key;
    if (seen.isWaiting && key != Produce::api.key && key != JoinGroup::api.key && key != SyncGroup::api.key)
        return std::nullopt;
    Line line(seen);
    std::visit(
        [&line]<class Request>(const Request& request) {
            if constexpr (!std::same_as<Request, std::monostate>)
                narrate(line, request);
        },
        seen.request);
    return line.finish();
}

} // namespace minikafka::wire
