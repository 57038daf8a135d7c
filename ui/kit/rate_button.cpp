#include "ui/kit/rate_button.h"

#include "ui/kit/text.h"

#include <QMenu>

namespace minikafka::ui {

RateButton::RateButton(const QString& accessibleName)

{
    setProperty("role", "quiet");
    setProperty("opensMenu", true);
    setAccessibleName(accessibleName);
    setToolTip("Records a second");
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToHide, this, [this] { setAttribute(Qt::WA_UnderMouse, false); }); // See menuButton().
    for (const int rate : {1, 2, 5, 10, 50, 1000}) {
        QAction* action = menu()->addAction(number(rate) + " a second", this, [this, rate] {
            setPerSecond(rate);
            Q_EMIT chosen();
        });
        action->setCheckable(true);
        action->setData(rate);
        m_rates->addAction(action);
    }
    setPerSecond(2);
}

void RateButton::setPerSecond(int perSecond)
{
    m_perSecond = perSecond;
    setText(number(perSecond) + "/s");
    for (QAction* action : m_rates->actions())
        action->setChecked(action->data().toInt() == perSecond);
}

} // namespace minikafka::ui
