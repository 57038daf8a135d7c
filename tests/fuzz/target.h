// What libFuzzer drives: one function for each parser. It may be given any bytes, and aborts if a promise is broken.
// fuzz_test gives each its seeds, and every input that has ever broken it. docs/hardening.md says how to run them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace minikafka::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Returns whether the parser accepted it.
    bool (*run)(std::string_view input);
    /// Sound inputs, to start from.
    Inputs (*seeds)();
};

extern const Target batches;
extern const Target commands;
extern const Target dataFolder;
extern const Target httpGuard;
extern const Target httpRoutes;
extern const Target imports;
extern const Target kafkaMessages;
extern const Target kafkaRequests;
extern const Target lessons;
extern const Target plainLog;
extern const Target segments;
extern const Target clientSettings;

[[nodiscard]] std::span<const Target* const> targets();
/// The inputs that once broke it, from tests/fixtures/fuzz.
[[nodiscard]] Inputs findingsOf(const Target& target);

void require(bool holds, std::string_view promise);

/// Several pieces in one input, with a mark between them that a mutation seldom makes or breaks.
[[nodiscard]] std::string joinedPieces(const Inputs& pieces);
[[nodiscard]] Inputs piecesOf(std::string_view input);

/// With the checksum of each whole batch put right, since no mutation would get past one by chance.
[[nodiscard]] std::string withChecksums(std::string bytes);

} // namespace minikafka::fuzz
