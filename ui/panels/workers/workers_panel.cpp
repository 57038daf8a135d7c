#include "ui/panels/workers/workers_panel.h"

#include "ui/kit/choice_menu.h"

namespace minikafka::ui {
namespace {

/// What the window's workers do, and the two settings of the group that a class needs most.
class WorkerSettingsMenu final : public ChoiceMenu {
public:
    WorkerSettingsMenu(WindowModel& model, QWidget* parent) : ChoiceMenu("Worker se&ttings", parent), m_model(model)
    {
        using namespace std::chrono_literals;
        using Poison = WorkerSettings::Poison;
        addHeading("TIME FOR A RECORD");
        for (const Milliseconds time : {200ms, 1'000ms, 3'000ms, 8'000ms})
            addSetting(toQt(durationText(time.count())), {.processing = time});
        addHeading("A BAD RECORD (NO NUMERIC AMOUNT)");
        addSetting("Accept it", {.poison = Poison::Accept});
        addSetting("Release it", {.poison = Poison::Release});
        addSetting("Reject it", {.poison = Poison::Reject});
        addHeading("WHILE IT WORKS");
        addSetting("Let locks run out", {.renews = false});
        addSetting("Keep renewing locks", {.renews = true});
        addHeading("share.record.lock.duration.ms");
        for (const int time : {5'000, 15'000, 30'000})
            addSetting("A lock of " + toQt(durationText(time)),
                       {.group = {{"share.record.lock.duration.ms", concat(time)}}});
        addHeading("share.delivery.count.limit");
        for (const int limit : {2, 3, 5})
            addSetting(QString("At most %1 deliveries").arg(limit),
                       {.group = {{"share.delivery.count.limit", concat(limit)}}});
    }

private:
    /// `change` sets exactly one setting.
    void addSetting(const QString& text, const command::ConfigureWorkers& change)
    {
        const auto isChosen = [this, change] {
            const QueueSettings it
                = m_model.group() ? m_model.group()->queue.value_or(QueueSettings{}) : QueueSettings{};
            const auto isSet = [&](const auto& setting) { return it.group.all.at(setting.first) == setting.second; };
            return change.processing == it.workers.processing || change.poison == it.workers.poison
                   || change.renews == it.workers.renews || std::ranges::any_of(change.group, isSet);
        };
        addChoice(text, [this, change] { m_model.run(change, groupToUse(m_model)); }, isChosen);
    }

    WindowModel& m_model;
};

} // namespace

WorkersPanel::WorkersPanel(WindowModel& model, QAction* newGroup, QMenu* rewind)
    : Card("Workers")
    , m_model(model)
    , m_settings(new WorkerSettingsMenu(model, this))
{
    using namespace std::chrono_literals;
    fillSlowMenu(m_slow, model, {3s, 8s, 20s, 40s});
    m_more->addActions({m_renew, m_freeze, m_slow->menuAction(), m_stop});
    addActions({m_slow->menuAction(), m_settings->menuAction()});

    titleRow()->insertWidget(
        1, withName(buttonFor(m_settings, "Settings",
                              "How long workers take, what they do with bad records, and the lock", "quiet"),
                    "Worker settings"));
    titleRow()->addWidget(
        withName(buttonFor(rewind, "Rewind", "Move the start offset back", "quiet"), "Rewind the share group"));
    titleRow()->addWidget(buttonFor(newGroup, "New group", "quiet"));
    QList<QPushButton*> buttons = makeButtons();
    buttons << withName(buttonFor(m_more, "More", "Renew a lock, or freeze, slow or stop the worker"), "Worker menu");
    addRow({{makeGroupBox(model), 1}, {makeMemberBox(model, "worker"), 1}, buttons.front()});
    QBoxLayout* row = addRow();
    for (QPushButton* button : buttons.mid(1)) {
        button->setProperty("isTight", true);
        row->addWidget(button, 1);
    }

    showSnapshot();
    connect(m_newShareGroup, &QAction::triggered, this, [this] { askForNewShareGroup(window(), m_model); });
    connect(&model, &WindowModel::updated, this, &WorkersPanel::showSnapshot);
}

QList<QPushButton*> WorkersPanel::makeButtons() const
{
    return {buttonFor(m_add, "Add worker", "primary"),
            buttonFor(m_acquire, "Acquire"),
            buttonFor(m_accept, "Accept"),
            buttonFor(m_release, "Release"),
            buttonFor(m_reject, "Reject"),
            withName(buttonFor(m_crash, "Crash"), "Crash worker")};
}

QAction* WorkersPanel::addAnswer(const QString& text, const QString& toolTip, AcknowledgeType type)
{
    return addCommand(this, text, {}, toolTip, [this, type] {
        const auto record = target();
        if (!record)
            return;
        // The snapshot may not show the last click yet. So unless the user has selected the record, the engine chooses
        // it: with no offset, it takes the first record that is held by hand.
        const bool isSelected
            = m_model.selectedOffset() == record->offsets.first && m_model.selectedPartition() == record->partition;
        const auto offset = m_model.isSettled() || isSelected ? std::optional(record->offsets.first) : std::nullopt;
        const bool namesPartition = offset && m_model.partitionCount() > 1;
        m_model.run(Command{command::Acknowledge{type, offset}, m_model.topicName(), groupToUse(m_model),
                            namesPartition ? record->partition : anyPartition});
    });
}

std::optional<HeldRecords> WorkersPanel::target() const
{
    if (!m_model.showsWorkers() || !m_model.group())
        return std::nullopt;
    const auto selected = m_model.selectedOffset();
    std::optional<HeldRecords> byHand;
    std::optional<HeldRecords> ofWorker;
    for (const MemberCard& worker : m_model.group()->members) {
        if (!worker.isByHand && worker.status != MemberCard::Status::Processing)
            continue;
        for (const HeldRecords& held : worker.held) {
            if (selected && held.partition == m_model.selectedPartition() && held.offsets.contains(*selected))
                return HeldRecords{held.partition, {*selected, *selected + 1}};
            if (worker.isByHand && !byHand)
                byHand = held;
            else if (&worker == m_model.member())
                ofWorker = held;
        }
    }
    return byHand ? byHand : ofWorker;
}

void WorkersPanel::showSnapshot()
{
    const bool mayHaveQueues = m_model.isTopicUsable() && m_model.isUsersTopic() && m_model.features().hasMembers;
    const bool isUsable = mayHaveQueues && m_model.showsWorkers();
    const MemberCard* worker = isUsable ? m_model.member() : nullptr;
    m_newShareGroup->setEnabled(mayHaveQueues);
    for (QAction* action : {m_add, m_acquire, m_settings->menuAction(), m_more->menuAction()})
        action->setEnabled(isUsable);
    const bool hasTarget = target().has_value();
    for (QAction* action : {m_accept, m_release, m_reject, m_renew})
        action->setEnabled(hasTarget);
    for (QAction* action : {m_crash, m_stop, m_freeze, m_slow->menuAction()})
        action->setEnabled(worker != nullptr);
    if (m_model.isSettled())
        m_freeze->setChecked(worker && worker->status == MemberCard::Status::Frozen);
}

} // namespace minikafka::ui
