#include "core/runtime/class_votes.h"

#include "core/adapters/votes/results.h"
#include "core/base/json/write.h"
#include "core/teaching/lessons/question.h"

namespace minikafka {
namespace {

/// It goes through the HTTP routes, so that Activity shows it and a saved script repeats it.
Result<void> requestOnVotes(Session& session, std::string_view method, std::string_view action, const std::string& body)
{
    const auto outcome = std::make_shared<Result<void>>(); // With replicas, the answer comes after we have gone on.
    const std::string target = concat("/topics/", votesTopic, action);
    session.serve({.method = method, .target = target, .body = body, .userAgent = "ballot-box"},
                  [outcome](const http::Response& response) {
                      if (response.status >= 400)
                          *outcome = refuse(response.problem);
                  });
    return *outcome;
}

Result<void> prepareVotesTopic(Session& session)
{
    const std::string compacted = R"({"format":"segments","config":{"cleanup.policy":"compact"}})";
    const auto topic
        = answerOf<TopicInfo>([&](auto reply) { session.cluster().describeTopic(std::string(votesTopic), reply); });
    if (!topic)
        return requestOnVotes(session, "POST", "", compacted);
    // A reader may have made the topic by asking for it. But if it has records, its settings are the teacher's choice.
    const bool isUnused = !topic->isCompacted() && topic->total().highWatermark == 0;
    return isUnused ? requestOnVotes(session, "PATCH", "", compacted) : Result<void>{};
}

std::string votersText(const BallotBox& box)
{
    const auto& vote = box.state();
    if (!vote || vote->isOpen())
        return vote ? "The vote is still open" : "There is no vote now";
    std::string text;
    for (const NamedVote& it : box.namedVotes()) {
        if (it.number == vote->number && it.round == vote->round)
            append(text, text.empty() ? "" : "\n", it.key, "  ", it.name, ": ", predictionText(it.answer));
    }
    return text.empty() ? "Nobody has voted" : text;
}

Prompt promptForPhones(const LessonStep& step)
{
    constexpr std::size_t longest = 2'000;
    Prompt prompt = promptOf(step);
    prompt.text = shortened(withoutMarkup(prompt.text), longest);
    prompt.choices = eachWithoutMarkup(std::move(prompt.choices));
    return prompt;
}

} // namespace

Result<void> storeVotes(Session* session, const std::vector<VoteRecord>& records)
{
    if (!session || !session->dataFolder())
        return refuse("Votes are stored only in a data folder, and never on a real cluster.");
    const auto print
        = [](const VoteRecord& it) { return concat(R"({"key":)", json::quote(it.key), R"(,"value":)", it.value, "}"); };
    return prepareVotesTopic(*session).then([&] {
        return requestOnVotes(*session, "POST", "/produce-batch",
                              concat(R"({"records":[)", joined(records, ",", print), "]}"));
    });
}

Result<std::string> actOnVote(BallotBox& box, const Command& command, bool isShared)
{
    using Act = command::ActOnAnswers::Act;
    const auto describe = [&]() -> Result<std::string> {
        const auto& vote = box.state();
        if (!vote || !vote->isOpen())
            return vote ? resultText(*vote) : "There is no vote now";
        return concat(vote->round > 1 ? concat("Round ", vote->round) : "The vote", " is open",
                      isShared ? "" : ", but sharing is off. \"share\" lets the class in");
    };
    if (const auto* ask = command.as<command::AskClass>()) {
        const auto prompt = makePrompt(ask->question, ask->choices, ask->allowsSeveral);
        if (prompt)
            box.ask(*prompt);
        return prompt.then(describe);
    }
    const Act act = std::get<command::ActOnAnswers>(command.action).act;
    if (act == Act::ListVoters)
        return votersText(box);
    if (act == Act::ClearVote)
        box.clear();
    return (act == Act::CloseVote   ? box.close()
            : act == Act::VoteAgain ? box.askAgain()
                                    : Result<void>{})
        .then(describe);
}

void LessonVote::follow(const std::optional<LessonState>& lesson, std::uint64_t stage, bool isShared)
{
    using Phase = LessonState::Phase;
    const LessonStep* step = lesson && isShared ? &lesson->lesson->steps.at(lesson->step) : nullptr;
    const Phase phase = lesson ? lesson->phase : Phase::Act;
    const auto& vote = m_box.state();
    const std::pair followed(step ? std::optional(promptOf(*step)) : std::nullopt, stage);
    const bool isBack = std::exchange(m_isSetAside, vote && !vote->isFromLesson) && !vote;
    const bool isHiddenAgain = isOnVote() && vote && vote->right && phase == Phase::Predict; // The file was edited.
    if (std::exchange(m_followed, followed) != followed || isBack || isHiddenAgain) {
        const bool asks = step && phase == Phase::Predict;
        if (asks || isOnVote())
            m_box.clear();
        if (asks)
            m_box.ask(promptForPhones(*step), true);
        m_isSetAside = m_isSetAside && !asks;
    }
    if (!step || !vote || !isOnVote() || phase == Phase::Predict)
        return;
    if (vote->isOpen())
        std::ignore = m_box.close();
    if (phase == Phase::Explain && !vote->right) {
        RightAnswer right = rightAnswerOf(*step);
        right.prediction = eachWithoutMarkup(std::move(right.prediction));
        m_box.reveal(std::move(right));
    }
}

} // namespace minikafka
