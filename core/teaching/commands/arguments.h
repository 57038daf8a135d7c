// The words after a command's name, taken one by one. The first mistake is kept and the rest ignored, so the code that
// reads a command can run straight through and look at the outcome once.
#pragma once

#include "core/kafka/api/types.h"
#include "core/teaching/commands/words.h"

#include <deque>

namespace minikafka {

struct Bounds {
    std::int64_t lowest = 0;
    std::int64_t highest = INT64_MAX - 1;
};

class Arguments {
public:
    explicit Arguments(Words words);

    [[nodiscard]] std::size_t countLeft() const { return m_plain.size(); }
    [[nodiscard]] bool hasComment() const { return m_hasComment; }

    /// The next word that is not an option. `what` is such as "a topic", for the message if there is none.
    Word next(std::string_view what);
    std::optional<Word> option(std::string_view name);

    /// From here on, a word such as `segment.bytes=1024` is an option too. Elsewhere it may be a record's value.
    void allowDottedOptions();
    /// The options that have not been taken yet.
    std::deque<Word> takeOptions() { return std::exchange(m_options, {}); }

    /// These read a word, and note a mistake if it is not what they expect.
    std::int64_t number(const Word& word, std::string_view what, Bounds bounds = {});
    Milliseconds duration(std::string_view text, Bounds milliseconds);
    /// The index of the word among `choices`, such as "skip|process".
    std::size_t choice(const Word& word, std::string_view choices);
    /// The word as compact JSON.
    std::string jsonText(const Word& word) { return accept(jsonOf(word), std::string("null")); }

    /// The value in `result`. If `result` is an error, this notes the mistake and returns `fallback`.
    template <class T>
    T accept(const Result<T>& result, const T& fallback)
    {
        if (!result)
            refuse(result.error().message);
        return result.value_or(fallback);
    }

    void refuse(const std::string& reason) { m_mistake = m_mistake.value_or(reason); }
    /// Fails with the first mistake, or with any word that was not taken.
    Result<void> finish();

private:
    std::deque<Word> m_plain;
    std::deque<Word> m_options;
    std::vector<std::string> m_known; ///< The options that were asked for.
    bool m_hasComment;
    std::optional<std::string> m_mistake;
};

} // namespace minikafka
