// One vote of a class: a question, and each voter's answer to it. A vote may have several rounds.
//
// Any guest can read any topic. So the answers stay here, in memory, while a round is open, and become records only
// when it closes. A record's key is a random id that is new for each question. Only this class knows whose it is.
#pragma once

#include "core/adapters/votes/prompt.h"

#include <deque>
#include <functional>
#include <map>
#include <memory>

namespace minikafka {

inline constexpr std::string_view votesTopic = "class-votes";
inline constexpr std::string_view votesTopicIsClosed
    = "Only closing a vote writes to class-votes. Guests can read it, and vote on the student page.";

/// The outcome of a round.
struct Tally {
    std::int64_t voters = 0;
    std::map<Prediction, std::int64_t> answers = {};
};

/// What everybody may know.
struct VoteState {
    int number = 0;  ///< Counts the questions.
    int roundId = 0; ///< Counts the rounds of all questions.
    Prompt prompt;
    bool isFromLesson = false;
    int round = 1;
    std::int64_t answered = 0;
    std::shared_ptr<const Tally> tally = {}; ///< Null while the round is open.
    std::shared_ptr<const Tally> first = {}; ///< From the second round on, the tally of the first.
    std::optional<RightAnswer> right = {};   ///< Set once a lesson has shown its answer.
    std::string problem = {};                ///< Why the last round's votes are not in the topic.

    bool operator==(const VoteState&) const = default;

    [[nodiscard]] bool isOpen() const { return !tally; }
};

struct Voter {
    std::string secret; ///< The same for each request of one guest.
    std::string name;
};

struct VoteRecord {
    std::string key;
    std::string value; ///< JSON.
};

/// For the teacher alone: whose record has that key.
struct NamedVote {
    int number;
    int round;
    std::string key;
    std::string name;
    Prediction answer;
};

class BallotBox {
public:
    /// A voter's earlier answers become records too, so that compaction has something to remove.
    static constexpr std::size_t maxRecordsForVoter = 4;
    static constexpr std::size_t maxNamedVotes = 20'000;

    struct Hooks {
        std::function<std::string()> makeId; ///< An id that nobody can guess.
        std::function<Result<void>(const std::vector<VoteRecord>&)> store;
        std::function<void()> changed;
    };

    explicit BallotBox(Hooks hooks) : m_hooks(std::move(hooks)) {}

    /// Closes the vote before it. The same question again is the next round, until its answer has been shown.
    void ask(Prompt prompt, bool isFromLesson = false);
    Result<void> close();
    Result<void> askAgain();
    /// Does nothing while the round is open.
    void reveal(RightAnswer right);
    /// Closes the vote, and takes it away.
    void clear();

    /// Fails with Conflict unless a round is open. If `roundId` is given, it must be that round.
    Result<void> checkOpen(std::optional<std::int64_t> roundId = {}) const;
    Result<void> cast(const Voter& voter, Prediction answer);

    [[nodiscard]] const std::optional<VoteState>& state() const { return m_state; }
    /// The voter's answer in the current round.
    [[nodiscard]] std::optional<Prediction> answerOf(const Voter& voter) const;
    /// The last answer of each voter in each closed round, oldest first.
    [[nodiscard]] const std::deque<NamedVote>& namedVotes() const { return m_named; }

private:
    struct Ballot {
        std::string name;
        std::map<std::int64_t, Prediction> answers; ///< By the order of arrival among all answers.
    };
    using Ballots = std::map<std::string, Ballot>; ///< By the voter's secret.

    void count(VoteState& vote);

    Hooks m_hooks;
    std::optional<VoteState> m_state;
    Ballots m_ballots;
    std::optional<std::pair<VoteState, Ballots>> m_roundBefore;
    std::map<std::string, std::string> m_ids; ///< By the voter's secret.
    std::deque<NamedVote> m_named;
    int m_questions = 0;
    int m_rounds = 0;
    std::int64_t m_arrivals = 0;
};

/// A string for a choice, a list of strings for several choices, and a number for a number.
[[nodiscard]] std::string predictionJson(Prompt::Kind kind, const Prediction& prediction);

} // namespace minikafka
