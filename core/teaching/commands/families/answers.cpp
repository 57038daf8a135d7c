#include "core/adapters/votes/prompt.h"
#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

std::string readQuestion(Arguments& in)
{
    const Word word = in.next("a question");
    if (word.kind == Word::Kind::Bare && in.countLeft() > 0 && !word.text.ends_with('?'))
        in.refuse("Put the question in double quotes, and each choice that has a space.");
    return word.text;
}

std::vector<std::string> readChoices(Arguments& in)
{
    std::vector<std::string> choices;
    while (in.countLeft() > 0)
        choices.push_back(in.next({}).text);
    return choices;
}

void askClassArguments(Form& form, AskClass& it)
{
    form.option("several", it.allowsSeveral, Choice{"no|yes"}, false);
    form.custom(it.question, readQuestion, asWord);
    form.custom(it.choices, readChoices, [](const auto& choices) { return joined(choices, " ", asWord); });
    if (const auto prompt = makePrompt(it.question, it.choices, it.allowsSeveral); !prompt)
        form.refuseIf(true, prompt.error().message);
}

void answerArguments(Form& form, ActOnAnswers& it)
{
    if (it.act == ActOnAnswers::Act::RemoveWork)
        form.word("a receipt", it.receipt, Text{});
}

CommandSpec onAnswers(std::string_view name, std::string_view arguments, std::string_view summary,
                      ActOnAnswers::Act act)
{
    return {name, arguments, summary, {ActOnAnswers{act}, answerArguments, Target::Answers}, NotRecorded};
}

} // namespace

Family answerFamily()
{
    using Act = ActOnAnswers::Act;
    // clang-format off
    return {"Votes and work", 12, {
        {"ask", R"("QUESTION" ["CHOICE"…] [several=yes])", "Opens a vote on every phone. With no choices, it asks for a number.",
         {AskClass{}, askClassArguments, Target::Answers}, NotRecorded},
        onAnswers("close-vote", "", "Closes it, and shows how the class voted.", Act::CloseVote),
        onAnswers("vote-again", "", "Opens another round on the same question.", Act::VoteAgain),
        onAnswers("clear-vote", "", "Takes the vote off the stage and the phones.", Act::ClearVote),
        onAnswers("voters", "", "Who gave which answer in the round that has just closed.", Act::ListVoters),
        onAnswers("handed-in", "", "Who has handed in work, and their marks.", Act::ListWork),
        onAnswers("remove-work", "RECEIPT", "Deletes that student's work.", Act::RemoveWork),
    }};
    // clang-format on
}

} // namespace minikafka::command
