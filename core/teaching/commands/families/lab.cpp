#include "core/teaching/commands/spec.h"

namespace minikafka {

Result<Experiment> findExperiment(std::string_view typed)
{
    const std::string name = lowerCased(plainPunctuation(typed));
    for (int number = 1; const Experiment experiment : allExperiments) {
        if (name == concat(number++) || name == nameOf(experiment))
            return experiment;
    }
    const std::vector<std::string> names(experimentNames.begin(), experimentNames.end());
    const std::string guess = didYouMean(name, names);
    return fail(ErrorCode::InvalidArgument, "There is no experiment \"", shortened(typed, 30), "\".",
                guess.empty() ? concat(" Choose ", alternatives(names), ".") : guess);
}

} // namespace minikafka

namespace minikafka::command {
namespace {

std::optional<Experiment> readExperiment(Arguments& in)
{
    const std::string name = in.countLeft() > 0 ? in.next({}).text : "all";
    if (equalsIgnoringCase(name, "all"))
        return std::nullopt;
    return in.accept(findExperiment(name), Experiment::Append);
}

/// "1000", or "1,000x".
struct Guess : Number {
    static std::int64_t read(Arguments& in, Word word)
    {
        word.text = replaced(replaced(lowerCased(word.text), "x", ""), "×", "");
        return in.number(word, "The guess", {1, 1'000'000'000});
    }
};

void measureArguments(Form& form, Measure& it)
{
    experimentArgument(form, it.experiment, "all");
    form.option("guess", it.guess, Guess{});
    form.refuseIf(it.guess && !it.experiment, "A guess is about one experiment, so name it.");
}

} // namespace

void experimentArgument(Form& form, std::optional<Experiment>& experiment, std::string_view textForNone)
{
    form.custom(experiment, readExperiment, [&](const auto& it) { return it ? nameOf(*it) : textForNone; });
}

Family labFamily()
{
    // clang-format off
    return {"Speed lab", 7, {
        {"measure", "[append|batch|cache|ack|index|all] [guess=TIMES]",
         "Runs an experiment on why Kafka is fast, on this computer's disk.",
         {Measure{}, measureArguments, Target::Lab}},
        {"stop-measuring", "", "Cancels the experiment.", {StopMeasuring{}, nothing, Target::Lab}, NotRecorded},
    }};
    // clang-format on
}

} // namespace minikafka::command
