#include "ui/panels/services/service_panel.h"

#include "ui/kit/dialogs.h"

namespace minikafka::ui {
namespace {

void showItems(QComboBox* box, const QStringList& items, const QString& current)
{
    QStringList listed;
    for (int index = 0; index < box->count(); ++index)
        listed << box->itemText(index);
    if (listed != items) {
        box->clear();
        box->addItems(items);
    }
    box->setCurrentIndex(std::max(static_cast<int>(items.indexOf(current)), 0));
    box->setEnabled(!items.isEmpty());
}

} // namespace

ServicePanel::ServicePanel(WindowModel& model) : Card("Service"), m_model(model)
{
    fillPlanMenu();
    fillSettingsMenu();
    for (const Isolation isolation : {Isolation::ReadCommitted, Isolation::ReadUncommitted})
        m_readers->addAction("With " + toQt(nameOf(isolation)), this, [this, isolation] { addReader(isolation); });
    addActions({m_plan->menuAction(), m_settings->menuAction(), m_readers->menuAction()});
    m_abort = addCommand(this, "Abort its open transaction", {}, {}, [this] {
        if (const InstanceCard* card = instanceInTransaction())
            m_model.run(Command{command::AbortTransaction{card->name}, {}});
    });
    QAction* remove
        = addCommand(this, "&Delete service", {}, "Its topics and its commits stay", [this] { act(Act::Delete); });
    m_plan->addSeparator();
    m_plan->addAction(m_abort);
    m_settings->addSeparator();
    m_settings->addAction(remove);

    titleRow()->insertWidget(
        1, withName(buttonFor(m_settings, "Settings", "Its guarantee, its instances and its pace", "quiet"),
                    "Service settings"));
    titleRow()->addWidget(buttonFor(m_readers, "Add reader", "Start a consumer that adds up the output", "quiet"));
    m_instances->setToolTip("The instance that the buttons below act on. A click on its box chooses it too.");
    addRow({{m_services, 1}, {m_instances, 1}, buttonFor(m_add, "Add service", "primary")});
    QBoxLayout* row = addRow();
    for (QPushButton* button : makeButtons())
        row->addWidget(button, 1);

    connect(m_services, &QComboBox::activated, this,
            [this] { m_model.showService(m_services->currentText().toStdString()); });
    connect(m_instances, &QComboBox::activated, this, [this] {
        m_model.showService(m_services->currentText().toStdString(), m_instances->currentText().toStdString());
    });
    connect(&model, &WindowModel::updated, this, &ServicePanel::showSnapshot);
    showSnapshot();
}

QList<QPushButton*> ServicePanel::makeButtons() const
{
    QPushButton* freeze = withName(buttonFor(m_freeze, "Freeze"), "Freeze service");
    connect(m_freeze, &QAction::toggled, freeze,
            [freeze](bool isFrozen) { freeze->setText(isFrozen ? "Thaw" : "Freeze"); });
    return {withName(buttonFor(m_start, "Start"), "Start service"), withName(buttonFor(m_stop, "Stop"), "Stop service"),
            withName(buttonFor(m_crash, "Crash"), "Crash service"), freeze,
            withName(buttonFor(m_plan, "Plan", "Crash or freeze it between two of its steps"), "Plan a fault")};
}

void ServicePanel::fillPlanMenu()
{
    const auto addChoice = [this](const QString& text, std::optional<PlannedFault> fault) {
        const auto choose = [this, fault] {
            command::ActOnService plan{fault && fault->freezes ? Act::Freeze : Act::Crash};
            plan.name = m_model.pipeline() ? m_model.pipeline()->settings.name : "";
            plan.after = fault ? std::optional(fault->after) : std::nullopt;
            plan.isCalledOff = !fault;
            m_model.run(Command{plan, {}});
        };
        m_plan->addChoice(text, choose,
                          [this, fault] { return m_model.pipeline() && m_model.pipeline()->plannedFault == fault; });
    };
    addChoice("No fault", {});
    for (const bool freezes : {false, true}) {
        for (int step = 0; const std::string& name : splitAt(serviceStepNames, '|'))
            addChoice(QString("%1 after its next %2").arg(freezes ? "Freeze" : "Crash", toQt(name)),
                      PlannedFault{static_cast<ServiceStep>(step++), freezes});
    }
}

void ServicePanel::fillSettingsMenu()
{
    using namespace std::chrono_literals;
    const auto addChoice = [this](const QString& text, const command::ConfigureService& change) {
        const auto choose = [this, named = change]() mutable {
            named.name = m_model.pipeline() ? m_model.pipeline()->settings.name : "";
            m_model.run(Command{named, {}});
        };
        m_settings->addChoice(text, choose, [this, change] {
            const ServiceSettings it = m_model.pipeline() ? m_model.pipeline()->settings : ServiceSettings{};
            return change.guarantee == it.guarantee || change.instances == it.instances || change.mail == it.mail
                   || change.maxPollRecords == it.maxPollRecords || change.pace == it.pace;
        });
    };
    m_settings->addHeading("GUARANTEE");
    addChoice("At most once", {.guarantee = Guarantee::AtMostOnce});
    addChoice("At least once", {.guarantee = Guarantee::AtLeastOnce});
    addChoice("Exactly once", {.guarantee = Guarantee::ExactlyOnce});
    m_settings->addHeading("INSTANCES");
    for (const int count : {1, 2, 3})
        addChoice(toQt(counted(count, "instance")), {.instances = count});
    m_settings->addHeading("A MAIL FOR EACH RECORD (NOT A REAL ONE)");
    addChoice("No mail", {.mail = Mail::Off});
    addChoice("Send a mail", {.mail = Mail::Each});
    addChoice("Send it with an idempotency key", {.mail = Mail::Once});
    m_settings->addHeading("IN ONE BATCH (max.poll.records)");
    for (const std::int64_t count : {1, 2, 100})
        addChoice("Up to " + toQt(counted(count, "record")), {.maxPollRecords = count});
    m_settings->addHeading("PAUSE AFTER EACH STEP");
    for (const Milliseconds pace : {400ms, 1500ms})
        addChoice(toQt(durationText(pace.count())), {.pace = pace});
}

void ServicePanel::addReader(Isolation isolation)
{
    if (!m_model.pipeline())
        return;
    const Pipeline& pipeline = *m_model.pipeline();
    const std::string topic = pipeline.settings.to;
    const std::string base = concat(m_model.snapshot().services.size() > 1 ? topic + "-" : "",
                                    isolation == Isolation::ReadCommitted ? "ledger" : "audit");
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::any_of(pipeline.readers, [&](const OutputReader& it) { return it.group.group == name; });
    };
    std::string group = base;
    for (int count = 2; isTaken(group); ++count)
        group = concat(base, "-", count);

    const command::ConfigureMembers quick{
        .maxPollRecords = 500, .processing = Milliseconds(0), .pace = Milliseconds(0), .isolation = isolation};
    m_model.run(Command{quick, topic, group});
    m_model.run(Command{command::AddMembers{}, topic, group});
}

void ServicePanel::act(Act act)
{
    if (!m_model.pipeline())
        return;
    const std::string instance = act == Act::Delete ? "" : m_model.selectedInstance();
    m_model.run(
        Command{command::ActOnService{act, instance.empty() ? m_model.pipeline()->settings.name : instance}, {}});
}

const InstanceCard* ServicePanel::instanceInTransaction() const
{
    const std::string selected = m_model.selectedInstance();
    for (std::size_t index = 0; m_model.pipeline() && index < m_model.pipeline()->instances.size(); ++index) {
        const InstanceCard& card = m_model.pipeline()->instances[index];
        if (card.transactionOpenFor && (selected.empty() || card.name == selected))
            return &card;
    }
    return nullptr;
}

void ServicePanel::showSnapshot()
{
    using Health = ServiceInstance::Health;
    const Pipeline* pipeline = m_model.pipeline();
    const std::string selected = m_model.selectedInstance();
    const auto has = [&](const auto& test) {
        return pipeline && std::ranges::any_of(pipeline->instances, [&](const InstanceCard& it) {
                   return (selected.empty() || it.name == selected) && test(it);
               });
    };
    const bool hasFrozen = has([](const InstanceCard& it) { return it.health == Health::Frozen; });
    const bool hasAlive = hasFrozen || has([](const InstanceCard& it) { return it.health == Health::Running; });

    for (QAction* action : actions())
        action->setEnabled(pipeline != nullptr);
    m_add->setEnabled(m_model.features().hasServices && m_model.topic());
    m_start->setEnabled(has([](const InstanceCard& it) { return it.health != Health::Running && !it.isReplaced; }));
    for (QAction* action : {m_stop, m_crash, m_freeze})
        action->setEnabled(hasAlive);
    m_abort->setEnabled(instanceInTransaction() != nullptr);
    if (m_model.isSettled())
        m_freeze->setChecked(hasFrozen);
    showChoices();
}

void ServicePanel::showChoices()
{
    const Pipeline* pipeline = m_model.pipeline();
    QStringList services;
    for (const std::string& name : m_model.snapshot().services)
        services << toQt(name);
    showItems(m_services, services, pipeline ? toQt(pipeline->settings.name) : "");

    QStringList instances;
    if (pipeline) {
        instances << "all instances";
        for (const InstanceCard& card : pipeline->instances)
            instances << toQt(card.name);
    }
    instances.removeDuplicates();
    showItems(m_instances, instances, toQt(m_model.selectedInstance()));
}

} // namespace minikafka::ui
