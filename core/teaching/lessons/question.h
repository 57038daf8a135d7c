// The question of a lesson's step: how its choices are written, what the learner is asked, and which answer is right.
#pragma once

#include "core/teaching/lessons/lesson.h"

namespace minikafka {

/// Whether the line starts like "- [ ]", "- [x]" or "- [=]".
[[nodiscard]] bool isChoice(std::string_view line);
/// Adds the choice even if it fails, so that the lines under it have a place.
Result<void> addChoice(LessonStep& step, std::string_view line, int number);
/// `line` is that of the first choice.
Result<void> checkChoices(const LessonStep& step, int line);

// These are for a step that has a question. Their texts are Markdown.
[[nodiscard]] Prompt promptOf(const LessonStep& step);
[[nodiscard]] RightAnswer rightAnswerOf(const LessonStep& step);
/// A saved prediction in the words that the choices have now. Nothing, if it names a choice that is not there.
[[nodiscard]] std::optional<Prediction> matchToChoices(const LessonStep& step, const Prediction& saved);
/// What the author has written under the choices that make the prediction wrong, or else under the right ones.
[[nodiscard]] std::string reasonFor(const LessonStep& step, const Prediction& prediction);

/// Markdown as plain text, for a phone or a spreadsheet.
[[nodiscard]] std::string withoutMarkup(std::string_view markdown);
[[nodiscard]] std::vector<std::string> eachWithoutMarkup(std::vector<std::string> texts);

} // namespace minikafka
