#include "ui/stage/replicas/broker_controls.h"

#include "ui/stage/replicas/reassign_dialog.h"

namespace minikafka::ui {

QMenu* makeBrokerMenu(WindowModel& model, int id, QWidget* parent)
{
    auto* menu = new ChoiceMenu(QString("Broker &%1").arg(id), parent);
    const auto broker = [&model, id] {
        const auto& brokers = model.snapshot().brokers.brokers;
        return id <= std::ssize(brokers) ? brokers[static_cast<std::size_t>(id - 1)] : BrokerInfo{id};
    };
    const auto act = [&model, id](BrokerAct what, Milliseconds delay = {}) {
        return [&model, id, what, delay] { model.run(Command{command::ActOnBroker{what, id, delay}, {}}); };
    };
    QAction* stop = menu->addAction("&Stop", menu, act(BrokerAct::Stop));
    QAction* start = menu->addAction("St&art", menu, act(BrokerAct::Start));
    QAction* isolate = menu->addAction("&Isolate from the other brokers", menu, act(BrokerAct::Pause));
    QAction* resume = menu->addAction("&Restore", menu, act(BrokerAct::Resume));

    menu->addHeading("EACH FETCH TAKES");
    QList<QAction*> whileRunning{isolate, resume};
    for (const Milliseconds delay : {Milliseconds(0), BrokerInfo::usualDelay, Milliseconds(15'000)})
        whileRunning << menu->addChoice(
            delay == Milliseconds(0) ? "The usual time" : toQt(durationText(delay.count())) + " longer",
            act(BrokerAct::Slow, delay), [broker, delay] { return broker().delay == delay; });

    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        stop->setVisible(!broker().isStopped);
        start->setVisible(broker().isStopped);
        isolate->setVisible(!broker().isPaused);
        resume->setVisible(broker().isPaused);
        for (QAction* action : whileRunning)
            action->setEnabled(!broker().isStopped);
    });
    return menu;
}

QMenu* makeBrokersMenu(WindowModel& model, QAction* overview, QWidget* parent)
{
    auto* menu = new ChoiceMenu("&Brokers", parent);
    QList<QAction*> brokers;
    for (int id = 1; id <= maxBrokers; ++id)
        brokers << menu->addMenu(makeBrokerMenu(model, id, menu));
    const auto count = [&model] { return static_cast<int>(model.snapshot().brokers.brokers.size()); };
    QAction* add = menu->addAction("&Add a broker", menu, [&model, count] {
        model.run(Command{command::ActOnBroker{BrokerAct::Start, count() + 1}, {}});
    });
    menu->addAction("Move leaders back to the &preferred broker", menu,
                    [&model] { model.run(Command{command::ElectPreferred{}, {}}); });
    QAction* reassign
        = menu->addAction("&Reassign a partition…", menu, [&model, parent] { askToReassign(parent->window(), model); });
    QAction* cancel = menu->addAction("&Cancel this topic's reassignments", menu, [&model] {
        for (const PartitionInfo& it : std::vector(model.topic()->info.partitions)) {
            if (it.isBeingReassigned())
                model.run(Command{command::CancelReassignment{}, model.topicName(), {}, it.partition});
        }
    });
    menu->addSeparator();
    menu->addAction(overview);

    const auto choose = [&](const QString& text, const command::ConfigureBrokers& change) {
        menu->addChoice(
            text, [&model, change] { model.run(Command{change, {}}); },
            [&model, change] {
                const BrokerSettings& it = model.snapshot().brokers.settings;
                return change.pace == it.pace || change.maxLag == it.maxLag;
            });
    };
    menu->addHeading("FOLLOWERS FETCH");
    choose("At full speed", {.pace = Milliseconds(0)});
    choose("Slowly enough to watch", {.pace = BrokerSettings::watchablePace});
    choose("Very slowly", {.pace = Milliseconds(2'000)});
    menu->addHeading("OUT OF THE ISR AFTER (replica.lag.time.max.ms)");
    choose("10 seconds", {.maxLag = BrokerSettings().maxLag});
    choose("30 seconds, as in Kafka", {.maxLag = Milliseconds(30'000)});
    choose("An hour", {.maxLag = BrokerSettings::longestLag});

    const auto showSnapshot = [=, &model] {
        menu->menuAction()->setVisible(count() > 1 || model.snapshot().brokers.brokers.front() != BrokerInfo{});
        add->setEnabled(count() < maxBrokers);
        reassign->setEnabled(model.isTopicUsable() && model.hasSegments() && model.isUsersTopic());
        cancel->setVisible(model.topic()
                           && std::ranges::any_of(model.topic()->info.partitions, &PartitionInfo::isBeingReassigned));
        for (int index = 0; QAction * broker : brokers)
            broker->setVisible(index++ < count());
    };
    QObject::connect(&model, &WindowModel::updated, menu, showSnapshot);
    showSnapshot();
    return menu;
}

BrokerButtons::BrokerButtons(QWidget& view, WindowModel& model)
{
    for (int id = 1; id <= maxBrokers; ++id) {
        const auto add = [&](const char* name, const QString& toolTip, const std::function<void(QPushButton*)>& act) {
            QPushButton* button = withName(new QPushButton(&view), QString(name).arg(id));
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
        QPushButton* isolate = add("Isolate or restore broker %1",
                                   "While it is isolated, no records pass between it and the other brokers",
                                   toggle(BrokerAct::Pause, BrokerAct::Resume));
        QPushButton* stop = add("Stop or start broker %1", "A stopped broker keeps its files",
                                toggle(BrokerAct::Stop, BrokerAct::Start));
        QMenu* menu = makeBrokerMenu(model, id, &view);
        QPushButton* more = add("More for broker %1", "Isolate it, or make it slow", [menu](QPushButton* button) {
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        });
        more->setIcon(QIcon(":/icons/chevron.svg"));
        m_byBroker[id] = {stop, isolate, more};
    }
}

void BrokerButtons::place(std::span<const BrokerButtonPlaces> places) const
{
    for (const auto& [id, buttons] : m_byBroker) {
        const auto found = std::ranges::find(places, id, [](const BrokerButtonPlaces& it) { return it.broker.id; });
        if (found == places.end()) {
            for (QPushButton* button : {buttons.stop, buttons.isolate, buttons.more})
                button->hide();
            continue;
        }
        const auto show = [&](QPushButton* button, const QRectF& where, const QString& text, bool isOn) {
            placeOnPicture(button, where, found->unit);
            button->setText(text);
            button->setProperty("isOn", isOn);
        };
        const BrokerInfo& broker = found->broker;
        const bool isHeldUp = !broker.isStopped && stateOf(broker) != "running";
        buttons.isolate->setEnabled(!broker.isStopped);
        buttons.more->setIconSize(QSize(10, 10) * found->unit);
        show(buttons.stop, found->stop, broker.isStopped ? "Start" : "Stop", broker.isStopped);
        show(buttons.isolate, found->isolate, isHeldUp ? "Restore" : "Isolate", isHeldUp);
        show(buttons.more, found->more, {}, false);
    }
}

void placeOnPicture(QPushButton* button, const QRectF& where, double unit)
{
    const QString style = QString("QPushButton { font-size: %1px; min-height: 0; padding: 0; border-radius: %2px; }")
                              .arg(qRound(11.5 * unit))
                              .arg(qRound(5 * unit));
    if (button->styleSheet() != style)
        button->setStyleSheet(style);
    button->setGeometry(where.toRect());
    button->setVisible(!where.isEmpty());
}

} // namespace minikafka::ui
