#include "core/adapters/votes/ballot_box.h"

#include "core/base/json/write.h"

#include <tuple>

namespace minikafka {
namespace {

tl::unexpected<Error> noVote()
{
    return fail(ErrorCode::Conflict, "There is no vote at the moment.");
}

} // namespace

void BallotBox::ask(Prompt prompt, bool isFromLesson)
{
    if (m_state && m_state->prompt == prompt && (m_state->isOpen() || askAgain()))
        return;
    clear();
    m_state = {++m_questions, ++m_rounds, std::move(prompt), isFromLesson};
    m_hooks.changed();
}

Result<void> BallotBox::askAgain()
{
    if (!m_state)
        return noVote();
    if (m_state->isOpen() || m_state->right)
        return fail(ErrorCode::Conflict, m_state->right ? "The class has seen the answer already."
                                                        : "The vote is still open. Close it first.");
    if (m_state->answered > 0) { // A round without votes is not worth comparing with.
        m_roundBefore.emplace(*m_state, std::exchange(m_ballots, {}));
        m_state->first = m_state->first ? m_state->first : m_state->tally;
        ++m_state->round;
    }
    m_state->roundId = ++m_rounds;
    m_state->answered = 0;
    m_state->tally.reset();
    m_state->problem.clear();
    m_hooks.changed();
    return {};
}

Result<void> BallotBox::close()
{
    if (!m_state)
        return noVote();
    if (m_state->isOpen() && m_ballots.empty() && m_roundBefore)
        std::tie(m_state, m_ballots) = *m_roundBefore; // Nobody has voted again, so the round before still stands.
    else if (m_state->isOpen())
        count(*m_state);
    m_hooks.changed();
    return {};
}

void BallotBox::count(VoteState& vote)
{
    constexpr std::size_t longestQuestion = 100;
    const std::string start = concat(R"(,"round":)", vote.round, R"(,"question":)",
                                     json::quote(shortened(vote.prompt.text, longestQuestion)), "}");
    Tally tally{vote.answered};
    std::map<std::int64_t, VoteRecord> byArrival;
    for (const auto& [secret, ballot] : m_ballots) {
        // The round is part of the key. Otherwise compaction would remove the first round.
        const std::string key = concat(m_ids.try_emplace(secret, m_hooks.makeId()).first->second, "-", vote.round);
        for (const auto& [arrival, answer] : ballot.answers)
            byArrival[arrival] = {key, concat(R"({"answer":)", predictionJson(vote.prompt.kind, answer), start)};
        const Prediction& last = ballot.answers.rbegin()->second;
        ++tally.answers[last];
        m_named.push_back({vote.number, vote.round, key, ballot.name, last});
    }
    while (m_named.size() > maxNamedVotes)
        m_named.pop_front();
    vote.tally = std::make_shared<const Tally>(std::move(tally));

    std::vector<VoteRecord> records;
    records.reserve(byArrival.size());
    for (auto& [arrival, record] : byArrival)
        records.push_back(std::move(record));
    if (const auto stored = records.empty() ? Result<void>{} : m_hooks.store(records); !stored)
        vote.problem = concat("The votes are counted, but are not in ", votesTopic, ". ", stored.error().message);
}

void BallotBox::reveal(RightAnswer right)
{
    if (!m_state || m_state->isOpen())
        return;
    m_state->right = std::move(right);
    m_hooks.changed();
}

void BallotBox::clear()
{
    if (!close())
        return;
    m_state.reset();
    m_roundBefore.reset();
    m_ballots.clear();
    m_ids.clear();
}

Result<void> BallotBox::checkOpen(std::optional<std::int64_t> roundId) const
{
    if (!m_state)
        return noVote();
    if (roundId.value_or(m_state->roundId) != m_state->roundId)
        return fail(ErrorCode::Conflict, "That vote is closed. There is a new one.");
    return m_state->isOpen() ? Result<void>{} : fail(ErrorCode::Conflict, "The vote is closed.");
}

Result<void> BallotBox::cast(const Voter& voter, Prediction answer)
{
    if (auto open = checkOpen(); !open || !m_state || answerOf(voter) == answer)
        return open;
    Ballot& ballot = m_ballots[voter.secret];
    ballot.name = voter.name;
    ballot.answers[++m_arrivals] = std::move(answer);
    if (ballot.answers.size() > maxRecordsForVoter)
        ballot.answers.erase(ballot.answers.begin());
    m_state->answered = std::ssize(m_ballots);
    m_hooks.changed();
    return {};
}

std::optional<Prediction> BallotBox::answerOf(const Voter& voter) const
{
    const auto found = m_ballots.find(voter.secret);
    return found == m_ballots.end() ? std::nullopt : std::optional(found->second.answers.rbegin()->second);
}

std::string predictionJson(Prompt::Kind kind, const Prediction& prediction)
{
    if (kind == Prompt::Kind::SeveralChoices)
        return concat("[", joined(prediction, ",", json::quote), "]");
    return kind == Prompt::Kind::Number ? prediction.at(0) : json::quote(prediction.at(0));
}

} // namespace minikafka
