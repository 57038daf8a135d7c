// The /vote routes. A guest sees the question and its own answer. It sees the counts only once the vote is closed.
#include "core/adapters/http/route.h"
#include "core/adapters/votes/results.h"

namespace minikafka::http {
namespace {

Voter voterOf(const Request& request)
{
    if (!request.guest)
        return {{}, "the teacher's machine"};
    const GuestInfo& guest = request.guest->info;
    return {guest.name.empty() ? guest.address : request.guest->credential, guest.label()};
}

std::string resultJson(const VoteState& vote)
{
    const AnswerBars result = barsOf(vote);
    const auto column = [&](auto AnswerBar::* field) {
        return listJson(result.bars, [&](const AnswerBar& bar) { return concat(bar.*field); });
    };
    std::string out = R"(,"counts":)" + column(&AnswerBar::count);
    if (!result.hasLetters)
        append(out, R"(,"labels":)",
               listJson(result.bars, [](const AnswerBar& bar) { return json::quote(bar.label); }));
    if (result.firstVoters)
        append(out, R"(,"first_counts":)", column(&AnswerBar::firstCount), R"(,"first_answered":)",
               *result.firstVoters);
    if (vote.right)
        append(out, R"(,"right":)", listJson(result.bars, [](const AnswerBar& bar) { return truth(bar.isRight); }));
    return out;
}

void describeVote(Exchange& exchange, BallotBox& box)
{
    const auto& vote = box.state();
    if (!vote)
        return exchange.respond({200, R"({"question":null,"choices":[],"open":false})"});
    const auto own = box.answerOf(voterOf(exchange.request));
    std::string out = concat(R"({"question":)", json::quote(vote->prompt.text), R"(,"choices":)",
                             listJson(vote->prompt.choices, json::quote), R"(,"open":)", truth(vote->isOpen()),
                             R"(,"several":)", truth(vote->prompt.kind == Prompt::Kind::SeveralChoices), R"(,"id":)",
                             vote->roundId, R"(,"round":)", vote->round, R"(,"answered":)", vote->answered,
                             R"(,"answer":)", own ? predictionJson(vote->prompt.kind, *own) : "null");
    if (!vote->isOpen())
        out += resultJson(*vote);
    if (own && vote->right)
        append(out, R"(,"was_right":)", truth(vote->right->accepts(*own)));
    exchange.respond({200, out + "}"});
}

/// The strings of a list, or the one value as a list. A number counts as its text, since a choice may be a number.
std::vector<std::string> textsOf(json::Value value)
{
    const auto textOf
        = [](json::Value it) { return it.type() == json::Type::String ? it.string() : std::string(it.text()); };
    if (value.type() != json::Type::Array)
        return {textOf(value)};
    std::vector<std::string> texts;
    for (json::Members elements(value); const auto element = elements.next();)
        texts.push_back(textOf(element->value));
    return texts;
}

Result<Prediction> readVote(const Prompt& prompt, json::Value value)
{
    const bool isNumber = prompt.kind == Prompt::Kind::Number && value.type() == json::Type::Number;
    if (const auto number = isNumber ? toReal(value.text()) : std::nullopt)
        return predictionOf(*number); // In JSON, unlike in typed text, 1.250 has only one meaning.
    return readPrediction(prompt, textsOf(value));
}

void castVote(Exchange& exchange, BallotBox& box)
{
    const auto typed = exchange.hasBody() ? std::nullopt : exchange.query.typed("answer");
    auto body = typed ? std::nullopt : exchange.body("?answer=B");
    if (body)
        body->require("answer");
    Fields& fields = body ? *body : exchange.query;
    const auto roundId = fields.integer("id");
    const auto member = fields.member("answer");
    if (exchange.refuseIfProblems())
        return;
    const auto& vote = box.state();
    if (const auto open = box.checkOpen(roundId); !open || !vote)
        return exchange.respond(errorResponse(open.error()));

    const auto answer = member ? readVote(vote->prompt, *member) : readPrediction(vote->prompt, {typed.value_or("")});
    if (const auto taken = answer ? box.cast(voterOf(exchange.request), *answer) : fail(answer.error()); !taken)
        fields.complain("answer", "value_error", taken.error().message);
    if (!exchange.refuseIfProblems())
        describeVote(exchange, box);
}

void openVote(Exchange& exchange, BallotBox& box)
{
    auto body = exchange.body(R"({"question":"Is a topic a queue?","choices":["Yes","No"]})");
    if (body)
        body->require("question");
    const auto question = body ? body->string("question") : std::nullopt;
    if (exchange.refuseIfProblems() || !body)
        return;
    const auto choices = body->member("choices");
    const auto several = body->member("several");
    if (json::isGiven(several) && several->type() != json::Type::Boolean)
        body->complain("several", "bool_type", "several must be true or false");
    const auto prompt = makePrompt(question.value_or(""), json::isGiven(choices) ? textsOf(*choices) : Prediction{},
                                   several && several->text() == "true");
    if (exchange.refuseIfProblems())
        return;
    if (!prompt)
        return exchange.respond(errorResponse(prompt.error()));
    box.ask(*prompt);
    describeVote(exchange, box);
}

void closeVote(Exchange& exchange, BallotBox& box)
{
    if (const auto closed = box.close(); !closed)
        return exchange.respond(errorResponse(closed.error()));
    describeVote(exchange, box);
}

void listVoters(Exchange& exchange, BallotBox& box)
{
    const auto print = [](const NamedVote& it) {
        return concat(R"({"vote":)", it.number, R"(,"round":)", it.round, R"(,"key":)", json::quote(it.key),
                      R"(,"name":)", json::quote(it.name), R"(,"answer":)", json::quote(predictionText(it.answer)),
                      "}");
    };
    exchange.respond({200, concat(R"({"voters":)", listJson(box.namedVotes(), print), "}")});
}

template <void Serve(Exchange&, BallotBox&)>
void withBallotBox(Exchange& exchange)
{
    if (!exchange.request.votes)
        return exchange.respond(errorResponse(409, "Votes are taken at the HTTP port, and not in a sandbox."));
    Serve(exchange, *exchange.request.votes);
}

} // namespace

std::vector<Route> voteRoutes()
{
    return {
        {"GET", {"vote"}, withBallotBox<describeVote>, Act::Look},
        {"POST", {"vote"}, withBallotBox<castVote>, Act::Answer},
        {"POST", {"vote", "ask"}, withBallotBox<openVote>},
        {"POST", {"vote", "close"}, withBallotBox<closeVote>},
        {"GET", {"vote", "voters"}, withBallotBox<listVoters>},
    };
}

} // namespace minikafka::http
