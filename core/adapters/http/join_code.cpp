#include "core/adapters/http/join_code.h"

namespace minikafka::http {

std::string randomLetters(std::size_t count, const RandomSource& random)
{
    constexpr std::string_view alphabet = "BCDFGHJKMNPQRSTVWXZ23456789";
    std::string letters(count, ' ');
    std::generate(letters.begin(), letters.end(), [&] { return alphabet[random() % alphabet.size()]; });
    return letters;
}

std::string plainLetters(std::string_view typed)
{
    std::string letters;
    for (const char c : typed) {
        if (c >= 'a' && c <= 'z')
            letters += static_cast<char>(c - 'a' + 'A');
        else if (isDigit(c) || (c >= 'A' && c <= 'Z'))
            letters += c;
    }
    return letters;
}

Refusal JoinCode::check(const std::string& letters, const std::string& address, Milliseconds now)
{
    constexpr std::size_t mostAddresses = 4'096;
    constexpr std::size_t mostRemembered = 256;
    static const Response wrongCode
        = errorResponse(401, concat("That is not the join code. It has ", length,
                                    " letters and digits, and is new each time that sharing starts."));
    if (letters.size() != length)
        return wrongCode;
    if (m_guessers.size() >= mostAddresses && !m_guessers.contains(address))
        std::erase_if(m_guessers, [](const auto& it) { return !it.second.hasBeenRight; });

    Guesser& guesser = m_guessers[address];
    if (guesser.wrong.contains(letters))
        return wrongCode;
    if (!guesser.guesses.hasToken(now) || (!guesser.hasBeenRight && !m_allGuesses.hasToken(now)))
        return errorResponse(429, "Too many wrong codes have been tried. Wait a few seconds, and try again.");
    if (letters == m_letters) {
        guesser.hasBeenRight = true;
        return std::nullopt;
    }
    guesser.guesses.spend(1);
    m_allGuesses.spend(guesser.hasBeenRight ? 0 : 1);
    if (guesser.wrong.size() < mostRemembered)
        guesser.wrong.insert(letters);
    return wrongCode;
}

} // namespace minikafka::http
