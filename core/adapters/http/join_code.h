// The short code that lets a guest in, and what keeps it from being guessed.
//
// A whole class may sit behind one address, so wrong codes must not lock it out too easily. What counts is how many
// *different* wrong codes an address has tried: a loop that repeats last week's code has made just one guess.
#pragma once

#include "core/adapters/http/token_bucket.h"

#include <set>
#include <string>

namespace minikafka::http {

/// Must be unpredictable.
using RandomSource = std::function<std::uint32_t()>;

/// Capitals and digits, with none that looks like another and no vowel to make a word with.
[[nodiscard]] std::string randomLetters(std::size_t count, const RandomSource& random);
/// As randomLetters() would have spelled it: without the dashes, spaces and small letters that people type.
[[nodiscard]] std::string plainLetters(std::string_view typed);

class JoinCode {
public:
    static constexpr std::size_t length = 6; ///< 27^6 codes: 387 million.
    static constexpr int guessesAtOnce = 60; ///< From one address. After those, one every two seconds.

    enum class Verdict { Right, Wrong, TooManyGuesses };

    explicit JoinCode(const RandomSource& random);

    /// "K7M-4QX".
    [[nodiscard]] std::string text() const;
    /// With TooManyGuesses the code has not been looked at, or the answer would give it away.
    [[nodiscard]] Verdict check(const std::string& letters, const std::string& address, Milliseconds now);

private:
    struct Guesser {
        TokenBucket guesses{guessesAtOnce, 0.5};
        std::set<std::string> wrong = {};
        bool hasBeenRight = false;
    };

    std::string m_letters;
    std::map<std::string, Guesser> m_guessers;
    TokenBucket m_allGuesses{1'000, 10}; ///< Against somebody who has many addresses.
};

} // namespace minikafka::http
