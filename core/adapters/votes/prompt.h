// A question as the learner sees it, and what a learner answers. The right answer is a separate type, so that code
// which shows a question cannot give the answer away by mistake.
#pragma once

#include "core/base/io/result.h"

namespace minikafka {

struct Prompt {
    enum class Kind { OneChoice, SeveralChoices, Number };

    static constexpr std::size_t maxChoices = 8;
    static constexpr std::size_t maxTextLength = 500;
    static constexpr std::size_t maxChoiceLength = 120;

    std::string text;
    std::vector<std::string> choices = {}; ///< Empty if it asks for a number.
    Kind kind = Kind::Number;

    bool operator==(const Prompt&) const = default;
};

/// The texts of the chosen choices, in the order of the question. For a number, it is one text such as "19.9".
using Prediction = std::vector<std::string>;

struct RightAnswer {
    Prediction prediction;
    std::optional<double> tolerance = {}; ///< Set for a number: how far from it an answer may be.

    bool operator==(const RightAnswer&) const = default;

    [[nodiscard]] bool accepts(const Prediction& given) const;
    /// "8", "20 ± 2" or "this + that".
    [[nodiscard]] std::string text() const;
};

/// Checks a question that a teacher has typed. With no choices, it asks for a number.
Result<Prompt> makePrompt(std::string_view text, const std::vector<std::string>& choices, bool allowsSeveral);

/// Reads 1200, 1,200, 1 200, 19.9 and 19,9. It refuses 1.200, which means different things in different countries.
Result<double> readTypedNumber(std::string_view typed);
[[nodiscard]] Prediction predictionOf(double number);
/// A choice may be given by its text, in any letter case, or by its letter.
Result<Prediction> readPrediction(const Prompt& prompt, const std::vector<std::string>& given);
/// "this + that".
[[nodiscard]] std::string predictionText(const Prediction& prediction);
/// "A" for the first choice.
[[nodiscard]] std::string choiceLetter(std::size_t index);

} // namespace minikafka
