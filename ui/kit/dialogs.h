// The window's dialogs. None of them blocks: the picture keeps moving behind it, and a callback gets the answer.
#pragma once

#include "core/base/io/result.h"
#include "ui/kit/widgets.h"

#include <QFileDialog>

namespace minikafka::ui {

class Dialog : public QDialog {
public:
    static constexpr QMargins margins{20, 18, 20, 16};

    /// The dialog deletes itself when it closes.
    Dialog(const QString& title, QWidget* parent);
    /// A button for the dialog's last row. Unlike a panel's button, a click gives it the keyboard focus.
    [[nodiscard]] static QPushButton* makeDialogButton(const QString& text, const char* role = "");
    void setVisible(bool visible) override;
};

/// The questions that `window` asks from now on are this many times as large, as far as the screen allows.
void setDialogScale(QWidget* window, double scale);

struct Question {
    QString title;
    QString explanation;
    QString verb; ///< The text of the button that confirms.
};

/// If `answer` fails, the dialog stays open and shows why.
void askText(QWidget* parent, const Question& question, const QString& initial,
             const std::function<Result<void>(const std::string&)>& answer);

/// Like askText(), with any widget as its `fields`, or none. Without `answer`, there is only a Close button.
void askWith(QWidget* parent, const Question& question, QWidget* fields, const std::function<Result<void>()>& answer,
             const char* verbRole = "primary");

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
/// Asks before an action that cannot be undone. The Enter key does not confirm it.
void askToDestroy(QWidget* parent, const Question& question, const std::function<void()>& confirmed,
                  QWidget* details = nullptr);
/// Shows `content` with only a Close button.
void showInformation(QWidget* parent, const QString& title, QWidget* content);

/// `answer` is called once the dialog has closed, so it may open another.
void openFileDialog(QFileDialog* dialog, QWidget* parent, const std::function<void(const QString&)>& answer);
[[nodiscard]] QByteArray pngOf(const QImage& image);
/// Either replaces the whole file, or leaves it as it was.
Result<void> saveFile(const QString& path, const QByteArray& bytes);

} // namespace minikafka::ui
