// Cutting a typed line into words. Straight or curly quotes keep a word together, and so do the brackets of a JSON
// value.
#pragma once

#include "core/base/io/result.h"

#include <span>
#include <string_view>
#include <vector>

namespace minikafka {

struct Word {
    enum class Kind { Bare, Quoted, Bracketed };

    std::string option; ///< In lower case, if the word was `option=text`.
    std::string text;   ///< Without its quotes.
    Kind kind = Kind::Bare;
    std::string_view typed; ///< The part of the line that `text` came from.
};

struct Words {
    std::vector<Word> words;
    bool hasComment = false;
};

/// Says whether the word after these names a file.
using IsFileNext = bool (*)(std::span<const Word> before);

/// The result points into `line`, so `line` must outlive it.
Result<Words> splitWords(std::string_view line, IsFileNext isFileNext);

/// `text` spelled so that splitWords() reads it back as one word.
[[nodiscard]] std::string asWord(std::string_view text);

/// The JSON that a word stands for, compact. A word that is not JSON becomes a JSON string, unless it opens with a
/// bracket: that is an error, since it was surely meant as JSON.
Result<std::string> jsonOf(const Word& word);

/// Replaces the special spaces and dashes of word processors with plain ones.
[[nodiscard]] std::string plainPunctuation(std::string_view text);

} // namespace minikafka
