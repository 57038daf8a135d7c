// The /work routes: a student hands in, and the teacher gets the marks. No route gives work back to a guest.
#include "core/adapters/http/inbox.h"
#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

bool refuseWithoutInbox(const Exchange& exchange)
{
    return !exchange.request.inbox
           && exchange.refuse(errorResponse(409, "Work is handed in at the HTTP port, and not in a sandbox."));
}

void handIn(Exchange& exchange)
{
    constexpr std::size_t shortestKey = 16;
    constexpr double costInRequests = 20; // Each hand-in waits for the disk.
    if (refuseWithoutInbox(exchange))
        return;
    auto body = exchange.body(R"({"minikafka_work":1,"student":"Ada","lessons":{}})");
    const auto key = body && body->isGiven("key") ? body->string("key") : std::nullopt;
    if (body && key && key->size() < shortestKey)
        body->complain("key", "string_too_short",
                       concat("key must have at least ", shortestKey, " letters, so that nobody can guess it"));
    if (exchange.refuseIfProblems())
        return;

    Inbox::Sender sender{{}, key.value_or("")};
    Guest* guest = exchange.request.guest;
    if (guest) {
        guest->pace.spend(costInRequests);
        sender.name = guest->info.name;
        sender.mayBeNew = guest->students < guest->share.students;
        if (!key && !sender.name.empty()) // The join code is no secret, but a token is.
            sender.key = guest->credential;
    }
    const auto receipt = exchange.request.inbox->take(exchange.request.body, sender);
    if (!receipt)
        return exchange.respond(errorResponse(receipt.error()));
    if (guest && receipt->isNewStudent)
        ++guest->students;
    exchange.respond({200, concat(R"({"receipt":")", receipt->code, R"(","student":)", json::quote(receipt->student),
                                  R"(,"received_ms":)", receipt->time, R"(,"steps":)", receipt->steps, "}")});
}

template <Inbox::Report Kind>
void sendReport(Exchange& exchange)
{
    if (refuseWithoutInbox(exchange))
        return;
    exchange.request.inbox->report(Kind, [respond = std::move(exchange.respond)](const Result<std::string>& text) {
        Response response = text ? Response{200, *text} : errorResponse(text.error());
        if (text && Kind != Inbox::Report::Json)
            response.contentType = "text/csv; charset=utf-8";
        respond(std::move(response));
    });
}

} // namespace

std::vector<Route> workRoutes()
{
    return {
        {"POST", {"work"}, handIn, Act::Answer},
        {"GET", {"work"}, sendReport<Inbox::Report::Json>},
        {"GET", {"work", "marks.csv"}, sendReport<Inbox::Report::MarksCsv>},
        {"GET", {"work", "answers.csv"}, sendReport<Inbox::Report::AnswersCsv>},
    };
}

} // namespace minikafka::http
