#include "ui/kit/choice_menu.h"

#include "ui/kit/widgets.h"

#include <QActionGroup>
#include <QWidgetAction>

namespace minikafka::ui {

ChoiceMenu::ChoiceMenu(const QString& title, QWidget* parent) : QMenu(title, parent) {}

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

} // namespace minikafka::ui
