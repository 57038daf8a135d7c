// The class's guess, and the button that puts it to the test. While that runs, the guesses give way to its progress.
#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include <optional>

class QButtonGroup;
class QProgressBar;
class QPushButton;

namespace minikafka::ui {

class GuessRow final : public QWidget {
    Q_OBJECT

public:
    explicit GuessRow(QWidget* parent = nullptr);

    struct Look {
        std::optional<std::int64_t> guess;
        bool hasResult = false;
        std::optional<double> progress; ///< While something is being measured.
        QString status;
    };
    void show(const Look& look);

Q_SIGNALS:
    void guessed(std::int64_t times);
    void measureWanted();
    void cancelWanted();

private:
    QWidget* m_choices;
    QButtonGroup* m_guesses;
    QProgressBar* m_progress;
    QPushButton* m_measure;
    QPushButton* m_cancel;
    QElapsedTimer m_sinceMeasure;
};

} // namespace minikafka::ui
