#include "core/adapters/http/join_code.h"

#include "core/base/text/text.h"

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

JoinCode::JoinCode(const RandomSource& random) : m_letters(randomLetters(length, random)) {}

std::string JoinCode::text() const
{
    return concat(m_letters.substr(0, length / 2), "-", m_letters.substr(length / 2));
}

JoinCode::Verdict JoinCode::check(const std::string& letters, const std::string& address, Milliseconds now)
{
    constexpr std::size_t mostAddresses = 4'096;
    constexpr std::size_t mostRemembered = 256;
    if (letters.size() != length)
        return Verdict::Wrong;
    if (m_guessers.size() >= mostAddresses && !m_guessers.contains(address))
        std::erase_if(m_guessers, [](const auto& it) { return !it.second.hasBeenRight; });

    Guesser& guesser = m_guessers[address];
    if (guesser.wrong.contains(letters))
        return Verdict::Wrong;
    if (!guesser.guesses.hasToken(now) || (!guesser.hasBeenRight && !m_allGuesses.hasToken(now)))
        return Verdict::TooManyGuesses;
    if (letters == m_letters) {
        guesser.hasBeenRight = true;
        return Verdict::Right;
    }
    guesser.guesses.spend(1);
    m_allGuesses.spend(guesser.hasBeenRight ? 0 : 1);
    if (guesser.wrong.size() < mostRemembered)
        guesser.wrong.insert(letters);
    return Verdict::Wrong;
}

} // namespace minikafka::http
