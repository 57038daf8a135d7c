#include "core/teaching/commands/read_lab.h"

#include "core/base/text/text.h"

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
    return fail(ErrorCode::InvalidArgument,
                concat("There is no experiment \"", shortened(typed, 30), "\".",
                       guess.empty() ? concat(" Choose ", alternatives(names), ".") : guess));
}

std::optional<Experiment> readExperiment(Arguments& in)
{
    const std::string name = in.countLeft() > 0 ? in.next({}).text : "all";
    if (equalsIgnoringCase(name, "all"))
        return std::nullopt;
    const auto found = findExperiment(name);
    if (!found)
        in.refuse(found.error().message);
    return found.value_or(Experiment::Append);
}

Command::Action readMeasure(Arguments& in)
{
    constexpr std::int64_t wildestGuess = 1'000'000'000;
    auto guess = in.option("guess");
    command::Measure measure{readExperiment(in)};
    if (!guess)
        return measure;
    guess->text = replaced(replaced(lowerCased(guess->text), "x", ""), "×", "");
    measure.guess = in.number(*guess, "The guess", {1, wildestGuess});
    if (!measure.experiment)
        in.refuse("A guess is about one experiment, so name it.");
    return measure;
}

} // namespace minikafka
