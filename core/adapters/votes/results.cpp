#include "core/adapters/votes/results.h"

#include <algorithm>

namespace minikafka {
namespace {

const std::map<Prediction, std::int64_t>& answersOf(const Tally* tally)
{
    static const Tally none;
    return (tally ? *tally : none).answers;
}

/// Counts the voters whose answer includes `label`.
std::int64_t votesFor(const std::string& label, const Tally* tally)
{
    std::int64_t sum = 0;
    for (const auto& [answer, count] : answersOf(tally))
        sum += std::ranges::count(answer, label) * count;
    return sum;
}

std::vector<std::string> commonestNumbers(const VoteState& vote)
{
    constexpr std::size_t mostShown = 5;
    std::map<std::string, std::int64_t> totals;
    for (const auto& tally : {vote.tally, vote.first}) {
        for (const auto& [answer, count] : answersOf(tally.get()))
            totals[answer.at(0)] += count;
    }
    std::vector<std::string> numbers;
    numbers.reserve(totals.size());
    for (const auto& [number, total] : totals)
        numbers.push_back(number);
    std::ranges::stable_sort(numbers, std::greater(), [&](const std::string& it) { return totals.at(it); });
    numbers.resize(std::min(numbers.size(), mostShown));
    if (vote.right && std::ranges::count(numbers, vote.right->prediction.at(0)) == 0)
        numbers.push_back(vote.right->prediction.at(0));
    std::ranges::sort(numbers, {}, toReal);
    return numbers;
}

} // namespace

AnswerBars barsOf(const VoteState& vote)
{
    const bool isNumber = vote.prompt.kind == Prompt::Kind::Number;
    AnswerBars result{{}, !isNumber};
    if (vote.isOpen()) {
        for (const std::string& choice : vote.prompt.choices)
            result.bars.push_back({choice});
        return result;
    }
    result.voters = vote.tally->voters;
    if (vote.first)
        result.firstVoters = vote.first->voters;

    AnswerBar rest{"other numbers", vote.tally->voters, result.firstVoters.value_or(0)};
    for (const std::string& label : isNumber ? commonestNumbers(vote) : vote.prompt.choices) {
        const bool isRight
            = vote.right
              && (isNumber ? vote.right->accepts({label}) : std::ranges::count(vote.right->prediction, label) > 0);
        result.bars.push_back({label, votesFor(label, vote.tally.get()), votesFor(label, vote.first.get()), isRight});
        rest.count -= result.bars.back().count;
        rest.firstCount -= result.bars.back().firstCount;
    }
    if (isNumber && rest.count + rest.firstCount > 0)
        result.bars.push_back(rest);
    return result;
}

std::string resultText(const VoteState& vote)
{
    const AnswerBars result = barsOf(vote);
    std::string text = counted(vote.answered, "vote");
    for (const AnswerBar& bar : result.bars)
        append(text, "\n  ", bar.label, ": ", bar.count,
               result.firstVoters ? concat(" (first round: ", bar.firstCount, ")") : "");
    return text + (vote.problem.empty() ? "" : "\n") + vote.problem;
}

} // namespace minikafka
