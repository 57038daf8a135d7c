// What the console offers while somebody types: help, and ways to finish the word.
#pragma once

#include "core/base/io/result.h"

#include <string_view>
#include <vector>

namespace minikafka {

/// Explains the command named `subject`. With no subject, lists all the commands.
Result<std::string> helpOn(std::string_view subject);

struct KnownNames {
    std::vector<std::string> topics;
    std::vector<std::string> groups;
};

struct Completion {
    std::size_t start = 0;               ///< Where the word that is being typed begins, in bytes.
    std::vector<std::string> candidates; ///< Each replaces that word.
    std::string guide;                   ///< The usage and summary of the line's command, if it has one.
};

/// `line` is all that comes before the cursor.
[[nodiscard]] Completion complete(std::string_view line, const KnownNames& known);

} // namespace minikafka
