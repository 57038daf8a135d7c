// The speed lab's experiments, as commands name them. What each does is in lab/.
#pragma once

#include "core/base/io/result.h"

#include <array>
#include <string_view>

namespace minikafka {

enum class Experiment { Append, Batch, Cache, Ack, Index };
inline constexpr std::array allExperiments{Experiment::Append, Experiment::Batch, Experiment::Cache, Experiment::Ack,
                                           Experiment::Index};
inline constexpr auto experimentNames = std::to_array<std::string_view>({"append", "batch", "cache", "ack", "index"});

[[nodiscard]] inline std::string_view nameOf(Experiment experiment)
{
    return experimentNames.at(static_cast<std::size_t>(experiment));
}

/// By its name in any letter case, or by its number from 1.
Result<Experiment> findExperiment(std::string_view typed);

} // namespace minikafka
