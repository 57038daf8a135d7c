// Makes the mouse, the keyboard and a finger do in a tab what people expect of a web page.
#pragma once

#include <QAbstractScrollArea>
#include <QMouseEvent>
#include <QPointer>

namespace minikafka {

/// Install it as an event filter of the application.
class TabInput final : public QObject {
public:
    explicit TabInput(QWidget& window) : QObject(&window), m_window(window) {}

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void leaveField();
    /// Returns whether the event has been used up.
    bool scrollByFinger(QWidget& touched, const QMouseEvent& finger);

    QWidget& m_window;
    QPointer<QAbstractScrollArea> m_swiped;
    double m_startY = 0;
    int m_startValue = 0;
    bool m_hasScrolled = false;
};

} // namespace minikafka
