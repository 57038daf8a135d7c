// The short code that lets a guest in, and the limits that keep it from being guessed.
//
// A whole class may share one address, so wrong codes must not lock an address out too easily. We count only the
// *different* wrong codes that an address has tried: a loop that repeats last week's code has made just one guess.
#pragma once

#include "core/adapters/http/message.h"
#include "core/base/io/token_bucket.h"

#include <set>

namespace minikafka::http {

/// A source of random numbers. They must be unpredictable.
using RandomSource = std::function<std::uint32_t()>;

/// Returns random capitals and digits. There are no look-alike characters, and no vowels that could form a word.
[[nodiscard]] std::string randomLetters(std::size_t count, const RandomSource& random);
/// Returns typed text in the form of randomLetters(): in capitals, and without dashes, spaces or other signs.
[[nodiscard]] std::string plainLetters(std::string_view typed);

class JoinCode {
public:
    static constexpr std::size_t length = 6; ///< 27^6 codes: 387 million.
    static constexpr int guessesAtOnce = 60; ///< For one address. After these, one guess every two seconds.

    explicit JoinCode(const RandomSource& random) : m_letters(randomLetters(length, random)) {}

    /// "K7M-4QX".
    [[nodiscard]] std::string text() const { return std::string(m_letters).insert(length / 2, "-"); }
    /// After too many guesses, the code is not compared at all. Otherwise the answer would still reveal the right code.
    [[nodiscard]] Refusal check(const std::string& letters, const std::string& address, Milliseconds now);

private:
    struct Guesser {
        TokenBucket guesses{guessesAtOnce, Milliseconds(2'000)};
        std::set<std::string> wrong = {};
        bool hasBeenRight = false;
    };

    std::string m_letters;
    std::map<std::string, Guesser> m_guessers;
    /// For all addresses together, since an attacker may have many.
    TokenBucket m_allGuesses{1'000, Milliseconds(100)};
};

} // namespace minikafka::http
