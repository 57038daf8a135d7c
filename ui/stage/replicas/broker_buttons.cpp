#include "ui/stage/replicas/broker_buttons.h"

#include "ui/kit/widgets.h"
#include "ui/stage/replicas/brokers_menu.h"

namespace minikafka::ui {

BrokerButtons::BrokerButtons(StageView& stage, WindowModel& model) : QObject(&stage), m_stage(stage), m_model(model)
{
    for (int id = 1; id <= maxBrokers; ++id) {
        const auto add = [&](const char* name, const QString& toolTip, const std::function<void(QPushButton*)>& act) {
            auto* button = new QPushButton(&stage);
            button->setAccessibleName(QString(name).arg(id));
            button->setToolTip(toolTip);
            button->setCursor(Qt::ArrowCursor);
            button->setFocusPolicy(Qt::TabFocus);
            button->hide();
            connect(button, &QPushButton::clicked, this, [act, button] { act(button); });
            return button;
        };
        // Each does what its label says, so a double click cannot undo itself before the label has changed.
        const auto toggle = [this, id](BrokerAct on, BrokerAct off) {
            return [this, id, on, off](QPushButton* button) {
                m_model.run(Command{command::ActOnBroker{button->property("isOn").toBool() ? off : on, id}, {}});
            };
        };
        QPushButton* pause
            = add("Pause or resume broker %1", "While it is paused, no records pass between it and the others",
                  toggle(BrokerAct::Pause, BrokerAct::Resume));
        QPushButton* stop = add("Stop or start broker %1", "A stopped broker keeps its files",
                                toggle(BrokerAct::Stop, BrokerAct::Start));
        auto* menu = new BrokerMenu(model, id, &stage);
        QPushButton* more = add("More for broker %1", "Make it slow", [menu](QPushButton* button) {
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        });
        more->setIcon(QIcon(":/icons/chevron.svg"));
        m_rows.push_back({stop, pause, more});
    }
    connect(&stage, &StageView::viewChanged, this, &BrokerButtons::place);
}

void BrokerButtons::place()
{
    const StageLayout& layout = m_stage.stageLayout();
    const auto copies
        = m_model.showsCopies() ? std::span(m_model.topic()->replicas) : std::span<const ReplicaSnapshot>();
    const QString style = QString("QPushButton { font-size: %1px; min-height: 0; padding: 0; border-radius: %2px; }")
                              .arg(qRound(11.5 * layout.unit))
                              .arg(qRound(5 * layout.unit));
    const auto show = [&](QPushButton* button, const QRectF& where) {
        if (button->styleSheet() != style)
            button->setStyleSheet(style);
        button->setGeometry(where.toRect());
        button->setVisible(!where.isEmpty());
    };

    for (int id = 1; const Row& row : m_rows) {
        const auto copy = std::ranges::find(copies, id++, [](const ReplicaSnapshot& it) { return it.info.broker.id; });
        if (copy == copies.end()) {
            for (QPushButton* button : {row.stop, row.pause, row.more})
                button->hide();
            continue;
        }
        const BrokerInfo& broker = copy->info.broker;
        const CardLayout card = layout.cardOf(static_cast<int>(copy - copies.begin()));
        row.stop->setText(broker.isStopped ? "Start" : "Stop");
        row.stop->setProperty("isOn", broker.isStopped);
        const bool isHeldUp = !broker.isStopped && stateOf(broker) != "running";
        row.pause->setText(isHeldUp ? "Resume" : "Pause");
        row.pause->setProperty("isOn", isHeldUp);
        row.pause->setEnabled(!broker.isStopped);
        show(row.stop, card.stop);
        show(row.pause, card.pause);
        row.more->setIconSize(QSize(10, 10) * layout.unit);
        show(row.more, card.more);
    }
}

} // namespace minikafka::ui
