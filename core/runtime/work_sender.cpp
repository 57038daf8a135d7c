#include "core/runtime/work_sender.h"

#include "core/adapters/http/join_code.h"
#include "core/base/json/tree.h"

namespace minikafka {
namespace {

/// The answer may come from any program at that address, so nothing in it is trusted.
Result<std::string> receiptIn(const HttpAnswer& answer)
{
    const json::Tree body = json::parseTree(answer.body).value_or(json::Tree());
    const auto textOf = [&](std::string_view name) { return shortened(json::textOf(json::memberOf(body, name)), 300); };
    const auto steps = json::integerOf(json::memberOf(body, "steps"));
    if (answer.status == 200 && steps && json::memberOf(body, "receipt").is_string())
        return concat("The teacher has the work of ", textOf("student"), ", with ", counted(*steps, "step"),
                      ". Your receipt is ", textOf("receipt"), ".");
    if (answer.status == 401)
        return refuse(
            "The teacher's computer does not know that join code. Type the code that is on the teacher's screen now.");
    if (answer.status == 413)
        return refuse("Your work is too large to hand in. Choose Lessons > Export my work, and send the file.");
    if (answer.status != 200 && answer.status != 404 && json::memberOf(body, "detail").is_string())
        return refuse(textOf("detail"));
    return refuse("The program at that address takes no work. It is not Mini Kafka, or an older version.");
}

} // namespace

void WorkSender::send(const Work& work, const HandInRequest& request)
{
    if (std::exchange(m_state.isSending, true))
        return;
    if (!m_platform.post)
        return finish(needsDesktop("Handing in"));
    if (work.lessons.empty())
        return finish(refuse("There is nothing to hand in yet. Answer a question of a lesson first."));
    m_post = m_platform.post(
        {request.host, request.port, "/work", http::plainLetters(request.credential), workJson(work, request.key)},
        [this](const Result<HttpAnswer>& answer) {
            finish(answer ? receiptIn(*answer)
                          : refuse("The teacher's computer does not answer: ", answer.error().message,
                                   ". Is it shared, and are you on its network?"));
        });
}

void WorkSender::finish(const Result<std::string>& receipt)
{
    m_state = {m_state.outcomes + 1, false, receipt.value_or(""), receipt ? "" : receipt.error().message};
    m_changed();
}

} // namespace minikafka
