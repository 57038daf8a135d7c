// A menu of settings, in sections. Each time it opens, it asks which choice of each section to tick.
#pragma once

#include "ui/kit/widgets.h"

#include <QActionGroup>

namespace minikafka::ui {

class ChoiceMenu : public QMenu {
public:
    ChoiceMenu(const QString& title, QWidget* parent) : QMenu(title, parent) {}

    /// Starts a new section.
    void addHeading(const QString& text);
    QAction* addChoice(const QString& text, const std::function<void()>& choose, std::function<bool()> isChosen);

private:
    QActionGroup* m_section = new QActionGroup(this);
};

/// Chooses how many records a second a client handles under "Keep producing" or "Keep consuming".
class RateButton final : public QPushButton {
public:
    RateButton(const QString& accessibleName, const std::function<void()>& chosen);

    [[nodiscard]] int perSecond() const { return m_perSecond; }
    void setPerSecond(int perSecond)
    {
        m_perSecond = perSecond;
        setText(number(perSecond) + "/s");
    }

private:
    int m_perSecond = 0;
};

} // namespace minikafka::ui
