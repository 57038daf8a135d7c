// The window's questions. None of them blocks: the picture keeps moving behind it, and the answer comes as a call.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/io/result.h"

#include <QWidget>

namespace minikafka::ui {

struct Question {
    QString title;
    QString explanation;
    QString verb; ///< On the button that goes ahead.
};

/// If `answer` fails, the dialog stays open and shows why.
void askText(QWidget* parent, const Question& question, const QString& initial,
             const std::function<Result<void>(const std::string&)>& answer);

/// The same with any `fields`, which the dialog takes over.
void askWith(QWidget* parent, const Question& question, QWidget* fields, const std::function<Result<void>()>& answer);

struct NumberRange {
    std::int64_t lowest;
    std::int64_t highest;
    std::int64_t initial;
};
void askNumber(QWidget* parent, const Question& question, NumberRange range,
               const std::function<void(std::int64_t)>& answer);
void askTime(QWidget* parent, const Question& question, TimestampMs initial,
             const std::function<void(TimestampMs)>& answer);

void askToProceed(QWidget* parent, const Question& question, const std::function<void()>& confirmed);
/// For what cannot be undone. Enter does not confirm it.
void askToDestroy(QWidget* parent, const Question& question, const std::function<void()>& confirmed);
/// The same above `details`, which the dialog takes over.
void askToDestroy(QWidget* parent, const Question& question, QWidget* details, const std::function<void()>& confirmed);
void tell(QWidget* parent, const QString& title, QWidget* content);

/// `name` is the one to suggest. Its suffix is added to a name that is typed without one.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const std::function<void(const QString&)>& answer);
/// `kinds` is such as "Lessons (*.md)".
void askForFile(QWidget* parent, const QString& title, const QString& kinds,
                const std::function<void(const QString&)>& answer);
[[nodiscard]] QByteArray pngOf(const QImage& image);
/// Replaces the file whole, or not at all.
Result<void> saveFile(const QString& path, const QByteArray& bytes);

} // namespace minikafka::ui
