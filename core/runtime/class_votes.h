// Joins the ballot box to the rest of the program: to the data folder, to the console, and to the lesson on stage.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "core/teaching/session/session.h"

namespace minikafka {

/// Appends the records to the compacted topic of votes, and makes that topic if need be.
Result<void> storeVotes(Session* session, const std::vector<VoteRecord>& records);

/// Carries out a command about votes. Returns what a console prints.
Result<std::string> actOnVote(BallotBox& box, const Command& command, bool isShared);

/// While the broker is shared, this puts each question of the open lesson to the vote. It closes the vote when the
/// lesson moves on from the question, and shows the right answer only when the lesson does.
class LessonVote {
public:
    explicit LessonVote(BallotBox& box) : m_box(box) {}

    /// `stage` changes whenever a step is opened.
    void follow(const std::optional<LessonState>& lesson, std::uint64_t stage, bool isShared);

private:
    [[nodiscard]] bool isOnVote() const { return m_box.state() && m_box.state()->isFromLesson; }

    BallotBox& m_box;
    std::pair<std::optional<Prompt>, std::uint64_t> m_followed;
    bool m_isSetAside = false; ///< The teacher has asked something else in between.
};

} // namespace minikafka
