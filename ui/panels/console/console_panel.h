// The console. At rest it is one line in a corner. With the keyboard in it, it opens out over the window, to make room
// for a long command, for its reply, and for what may be typed next.
#pragma once

#include "ui/model/window_model.h"

#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace minikafka::ui {

class ConsolePanel final : public QFrame {
    Q_OBJECT

public:
    static constexpr qsizetype maxHistory = 200;

    /// It floats in `window`, above the place that the caller gives to berth().
    ConsolePanel(WindowModel& model, QWidget* window);

    [[nodiscard]] QWidget* berth() const { return m_berth; }
    void open();
    [[nodiscard]] QStringList history() const { return m_history; }
    void setHistory(const QStringList& history);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool pressKey(const QKeyEvent& key);
    void submit();
    void recall(int direction);
    void completeWord();
    void showGuide();
    void showReply(const ConsoleReply& reply);
    void setOpen(bool isOpen);
    void place();

    WindowModel& m_model;
    QWidget* m_berth;
    QPlainTextEdit* m_transcript;
    QLabel* m_guide;
    QLineEdit* m_line;
    bool m_isOpen = false;
    QStringList m_history;
    qsizetype m_recalled = 0; ///< The place in the history; past its end for the line that is being typed.
    QString m_draft;
    QStringList m_cycle; ///< The whole lines that further presses of Tab go through.
};

} // namespace minikafka::ui
