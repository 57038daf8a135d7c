#include "ui/stage/replicas/broker_buttons.h"

#include "ui/kit/widgets.h"
#include "ui/stage/replicas/brokers_menu.h"

namespace minikafka::ui {

BrokerButtons::BrokerButtons(QWidget& view, WindowModel& model)
{
    for (int id = 1; id <= maxBrokers; ++id) {
        const auto add = [&](const char* name, const QString& toolTip, const std::function<void(QPushButton*)>& act) {
            auto* button = new QPushButton(&view);
            button->setAccessibleName(QString(name).arg(id));
            button->setToolTip(toolTip);
            button->setCursor(Qt::ArrowCursor);
            button->setFocusPolicy(Qt::TabFocus);
            button->hide();
            QObject::connect(button, &QPushButton::clicked, &view, [act, button] { act(button); });
            return button;
        };
        // A button does what its label says, so a double click cannot undo itself before the label has changed.
        const auto toggle = [&model, id](BrokerAct on, BrokerAct off) {
            return [&model, id, on, off](QPushButton* button) {
                model.run(Command{command::ActOnBroker{button->property("isOn").toBool() ? off : on, id}, {}});
            };
        };
        QPushButton* pause
            = add("Pause or resume broker %1", "While it is paused, no records pass between it and the others",
                  toggle(BrokerAct::Pause, BrokerAct::Resume));
        QPushButton* stop = add("Stop or start broker %1", "A stopped broker keeps its files",
                                toggle(BrokerAct::Stop, BrokerAct::Start));
        auto* menu = new BrokerMenu(model, id, &view);
        QPushButton* more = add("More for broker %1", "Make it slow", [menu](QPushButton* button) {
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        });
        more->setIcon(QIcon(":/icons/chevron.svg"));
        m_byBroker[id] = {stop, pause, more};
    }
}

void BrokerButtons::place(std::span<const ReplicaRow> rows) const
{
    for (const auto& [id, buttons] : m_byBroker) {
        const auto row = std::ranges::find(rows, id, [](const ReplicaRow& it) { return it.strip.replica->broker.id; });
        if (row == rows.end()) {
            for (QPushButton* button : {buttons.stop, buttons.pause, buttons.more})
                button->hide();
            continue;
        }
        const double unit = row->strip.unit;
        const QString style
            = QString("QPushButton { font-size: %1px; min-height: 0; padding: 0; border-radius: %2px; }")
                  .arg(qRound(11.5 * unit))
                  .arg(qRound(5 * unit));
        const auto show = [&](QPushButton* button, const QRectF& where, const QString& text, bool isOn) {
            if (button->styleSheet() != style)
                button->setStyleSheet(style);
            button->setText(text);
            button->setProperty("isOn", isOn);
            button->setGeometry(where.toRect());
            button->setVisible(!where.isEmpty());
        };
        const BrokerInfo& broker = row->strip.replica->broker;
        const bool isHeldUp = !broker.isStopped && stateOf(broker) != "running";
        buttons.pause->setEnabled(!broker.isStopped);
        buttons.more->setIconSize(QSize(10, 10) * unit);
        show(buttons.stop, row->card.stop, broker.isStopped ? "Start" : "Stop", broker.isStopped);
        show(buttons.pause, row->card.pause, isHeldUp ? "Resume" : "Pause", isHeldUp);
        show(buttons.more, row->card.more, {}, false);
    }
}

} // namespace minikafka::ui
