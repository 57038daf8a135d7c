#include "app/browser/input.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
#include <QTimer>

namespace minikafka {

bool TabInput::eventFilter(QObject* watched, QEvent* event)
{
    auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget)
        return false;
    switch (event->type()) {
    case QEvent::ContextMenu: // Its Paste could not read the system's clipboard. Only Ctrl+V can.
        return qobject_cast<QLineEdit*>(widget) != nullptr;
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            QTimer::singleShot(0, this, &TabInput::leaveField); // The field may have its own use for the key first.
        return false;
    case QEvent::MouseButtonPress:
        if (qobject_cast<QAbstractButton*>(widget) && !qobject_cast<QLineEdit*>(widget->parent()))
            leaveField();
        [[fallthrough]];
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease: {
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        return mouse.spontaneous() && mouse.source() != Qt::MouseEventNotSynthesized && scrollByFinger(*widget, mouse);
    }
    default: return false;
    }
}

/// A tab's shortcuts are letters, so they do not work while a field has the focus.
void TabInput::leaveField()
{
    const QWidget* focused = QApplication::focusWidget();
    if (focused && focused->window() == &m_window && focused->testAttribute(Qt::WA_InputMethodEnabled))
        m_window.setFocus();
}

bool TabInput::scrollByFinger(QWidget& touched, const QMouseEvent& finger)
{
    const double y = finger.globalPosition().y();
    const bool isSecondTap = finger.type() == QEvent::MouseButtonDblClick; // Often it begins a second swipe.
    if (finger.type() == QEvent::MouseButtonPress || isSecondTap) {
        m_swiped = nullptr;
        for (QWidget* inner = &touched; inner && !inner->isWindow() && !m_swiped; inner = inner->parentWidget()) {
            if (auto* area = qobject_cast<QAbstractScrollArea*>(inner->parentWidget());
                area && area->viewport() == inner)
                m_swiped = area;
        }
        m_startY = y;
        m_startValue = m_swiped ? m_swiped->verticalScrollBar()->value() : 0;
        m_hasScrolled = false;
        return isSecondTap && m_swiped;
    }

    constexpr double shakyTap = 10;
    // Before a press, Qt moves its pointer to the finger. That is no part of the last swipe.
    const bool isLifted = finger.type() == QEvent::MouseMove && finger.buttons() == Qt::NoButton;
    const QPointer swiped = finger.type() == QEvent::MouseButtonRelease ? std::exchange(m_swiped, nullptr) : m_swiped;
    if (!swiped || isLifted || (!m_hasScrolled && std::abs(y - m_startY) < shakyTap))
        return false;
    QScrollBar& bar = *swiped->verticalScrollBar();
    // Some scroll bars count pixels and some count rows, but a page is always the height of the view.
    const double stepsPerPixel = double(bar.pageStep()) / std::max(swiped->viewport()->height(), 1);
    bar.setValue(m_startValue + qRound((m_startY - y) * stepsPerPixel));
    m_hasScrolled = true;
    if (finger.type() == QEvent::MouseButtonRelease) { // It ends far outside, so that a swipe clicks nothing.
        constexpr QPointF outside(-1'000, -1'000);
        QMouseEvent release(finger.type(), outside, outside, Qt::LeftButton, Qt::NoButton, Qt::NoModifier);
        QCoreApplication::sendEvent(&touched, &release);
    }
    return true;
}

} // namespace minikafka
