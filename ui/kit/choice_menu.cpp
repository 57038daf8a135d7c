#include "ui/kit/choice_menu.h"

#include <QWidgetAction>

namespace minikafka::ui {

void ChoiceMenu::addHeading(const QString& text)
{
    auto* label = new ElidedLabel(text, "muted", Theme::font(11, QFont::DemiBold));
    label->setContentsMargins(7, isEmpty() ? 3 : 8, 12, 2);
    auto* heading = new QWidgetAction(this);
    heading->setDefaultWidget(label);
    addAction(heading);
    m_section = new QActionGroup(this);
}

QAction* ChoiceMenu::addChoice(const QString& text, const std::function<void()>& choose, std::function<bool()> isChosen)
{
    QAction* action = m_section->addAction(addAction(text, this, choose));
    action->setCheckable(true);
    connect(this, &QMenu::aboutToShow, action,
            [action, isChosen = std::move(isChosen)] { action->setChecked(isChosen()); });
    return action;
}

RateButton::RateButton(const QString& accessibleName, const std::function<void()>& chosen)
{
    auto* rates = new ChoiceMenu({}, this);
    for (const int rate : {1, 2, 5, 10, 50, 1000}) {
        const auto choose = [this, rate, chosen] {
            setPerSecond(rate);
            chosen();
        };
        rates->addChoice(number(rate) + " a second", choose, [this, rate] { return m_perSecond == rate; });
    }
    setProperty("role", "quiet");
    setAccessibleName(accessibleName);
    setToolTip("Records a second");
    setFocusPolicy(Qt::TabFocus);
    attachMenu(this, rates);
    setPerSecond(2);
}

} // namespace minikafka::ui
