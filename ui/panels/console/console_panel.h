// The console. While closed, it is one line in a corner. When it gets the keyboard focus, it opens over the window to
// make room for a long command, its reply, and a guide to what may be typed next.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QPlainTextEdit>

namespace minikafka::ui {

class ConsolePanel final : public QFrame {
public:
    static constexpr qsizetype maxHistory = 200;

    /// The console floats in `window`, above restingPlace(). The caller puts that widget into a layout.
    ConsolePanel(WindowModel& model, QWidget* window);

    [[nodiscard]] QWidget* restingPlace() const { return m_restingPlace; }
    void open()
    {
        setOpen(true);
        m_line->setFocus(Qt::ShortcutFocusReason);
    }
    [[nodiscard]] QStringList history() const { return m_history; }
    void setHistory(const QStringList& history)
    {
        m_history = history.mid(std::max<qsizetype>(history.size() - maxHistory, 0));
        m_recalled = m_history.size();
    }

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool pressKey(const QKeyEvent& key);
    void submit();
    void recall(int direction);
    void completeWord();
    void showGuide();
    void showReply(const ConsoleReply& reply);
    void setOpen(bool isOpen);
    void place();

    WindowModel& m_model;
    QWidget* m_restingPlace = new QWidget;
    QPlainTextEdit* m_transcript = withName(new QPlainTextEdit, "Console reply");
    QLabel* m_guide = withName(paragraph({}, "muted"), "Console guide");
    QLineEdit* m_line = makeField("Console", "> type a command, or help");
    bool m_isOpen = false;
    QStringList m_history;
    qsizetype m_recalled = 0; ///< The place in the history; past its end for the line that is being typed.
    QString m_draft;
    QStringList m_cycle; ///< The completed lines that further presses of Tab cycle through.
};

} // namespace minikafka::ui
