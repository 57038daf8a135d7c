#include "core/teaching/commands/experiment_name.h"

#include "core/base/text/text.h"
#include "core/teaching/commands/words.h"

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

} // namespace minikafka
