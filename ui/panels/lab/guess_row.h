// The class's guess, and the button that starts the measurement. While that runs, a progress bar replaces the guesses.
#pragma once

#include "core/teaching/lab/experiment.h"
#include "ui/kit/widgets.h"

#include <QButtonGroup>
#include <QElapsedTimer>
#include <QProgressBar>

namespace minikafka::ui {

class GuessRow final : public QWidget {
    Q_OBJECT

public:
    GuessRow();

    /// `running` is what is being measured now, or null.
    void show(std::optional<std::int64_t> guess, bool hasResult, const lab::Outcome* running);

Q_SIGNALS:
    void guessed(std::int64_t times);
    void measureWanted();
    void cancelWanted();

private:
    QWidget* m_choices = withName(new QWidget, "Guess");
    QButtonGroup* m_guesses = new QButtonGroup(this);
    QProgressBar* m_progress = withName(new QProgressBar, "Progress");
    QPushButton* m_measure = makeButton("Measure", "primary");
    QPushButton* m_cancel = makeButton("Cancel");
    QElapsedTimer m_sinceMeasure;
};

} // namespace minikafka::ui
