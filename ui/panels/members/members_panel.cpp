#include "ui/panels/members/members_panel.h"

namespace minikafka::ui {
namespace {

/// The settings of the selected group's members, each under Kafka's name for it.
class MemberSettingsMenu final : public QMenu {
public:
    MemberSettingsMenu(WindowModel& model, QWidget* parent) : QMenu("Member se&ttings", parent), m_model(model)
    {
        using namespace std::chrono_literals;
        using Change = command::ConfigureMembers;
        using group::Assignor;
        const auto time = [](Milliseconds it) { return it == 0ms ? "none" : toQt(durationText(it.count())); };

        addSetting<group::Type>("group.protocol", &MemberSettings::protocol, &Change::protocol,
                                {group::Type::Classic, group::Type::Consumer},
                                [](group::Type it) { return toQt(group::nameOf(it)); });
        QMenu* remote = addSetting<group::RemoteAssignor>(
            "group.remote.assignor", &MemberSettings::remoteAssignor, &Change::remoteAssignor,
            {group::RemoteAssignor::Uniform, group::RemoteAssignor::Range},
            [](group::RemoteAssignor it) { return toQt(group::nameOf(it)); });
        QMenu* local = addSetting<Assignor>("Assignor", &MemberSettings::assignor, &Change::assignor,
                                            {Assignor::Range, Assignor::RoundRobin, Assignor::CooperativeSticky},
                                            [](Assignor it) { return toQt(group::nameOf(it)); });
        connect(this, &QMenu::aboutToShow, this, [=, this] { // Each protocol has its own assignors.
            const bool isClassic = !m_model.group() || m_model.group()->settings.protocol == group::Type::Classic;
            local->menuAction()->setVisible(isClassic);
            remote->menuAction()->setVisible(!isClassic);
        });
        addSetting<bool>("Membership", &MemberSettings::isStatic, &Change::isStatic, {false, true},
                         [](bool isStatic) { return isStatic ? "static" : "dynamic"; });
        addSetting<bool>("Commit", &MemberSettings::commitsFirst, &Change::commitsFirst, {false, true},
                         [](bool isFirst) { return isFirst ? "before processing" : "after processing"; });
        addSetting<Milliseconds>("Time for a record", &MemberSettings::processing, &Change::processing,
                                 {0ms, 200ms, 1s, 2s, 5s}, time);
        addSeparator();
        addSetting<std::int64_t>("max.poll.records", &MemberSettings::maxPollRecords, &Change::maxPollRecords,
                                 {1, 2, 5, 10, 500}, &number);
        addSetting<Milliseconds>("max.poll.interval.ms", &MemberSettings::maxPollInterval, &Change::maxPollInterval,
                                 {5s, 10s, 30s, 300s}, time);
        addSetting<Milliseconds>("session.timeout.ms", &MemberSettings::sessionTimeout, &Change::sessionTimeout,
                                 {6s, 10s, 45s}, time);
        addSetting<OffsetReset>("auto.offset.reset", &MemberSettings::reset, &Change::reset,
                                {OffsetReset::Earliest, OffsetReset::Latest, OffsetReset::None}, [](OffsetReset it) {
                                    return std::array{"earliest", "latest", "none"}.at(static_cast<std::size_t>(it));
                                });
        addSetting<Isolation>("isolation.level", &MemberSettings::isolation, &Change::isolation,
                              {Isolation::ReadCommitted, Isolation::ReadUncommitted},
                              [](Isolation it) { return toQt(minikafka::nameOf(it)); });
        addSeparator();
        addSetting<Milliseconds>("Time for each step of a rebalance", &MemberSettings::pace, &Change::pace,
                                 {0ms, 300ms, 700ms, 1s}, time);
    }

private:
    /// Adds a submenu. Its title shows the current value, even if that value is not among the choices.
    template <class Value>
    QMenu* addSetting(const QString& title, Value MemberSettings::* setting,
                      std::optional<Value> command::ConfigureMembers::* change, const std::vector<Value>& choices,
                      const std::function<QString(Value)>& nameOf)
    {
        QMenu* menu = addMenu(title);
        for (const Value value : choices) {
            const auto choose = [this, change, value] {
                command::ConfigureMembers configure;
                configure.*change = value;
                m_model.run(configure, groupToUse(m_model));
            };
            menu->addAction(nameOf(value), this, choose)->setCheckable(true);
        }
        connect(this, &QMenu::aboutToShow, menu, [=, this] {
            const QString current = nameOf((m_model.group() ? m_model.group()->settings : MemberSettings{}).*setting);
            menu->setTitle(title + ": " + current);
            for (QAction* action : menu->actions())
                action->setChecked(action->text() == current);
        });
        return menu;
    }

    WindowModel& m_model;
};

} // namespace

MembersPanel::MembersPanel(WindowModel& model, QAction* newGroup, QMenu* rewind)
    : Card("Members")
    , m_model(model)
    , m_settings(new MemberSettingsMenu(model, this))
{
    using namespace std::chrono_literals;
    fillSlowMenu(m_slow, model, {1s, 2s, 5s, 20s});
    addActions({m_slow->menuAction(), m_settings->menuAction()});
    arrange(newGroup, rewind);
    showSnapshot();

    connect(&model, &WindowModel::updated, this, &MembersPanel::showSnapshot);
}

QList<QPushButton*> MembersPanel::makeButtons() const
{
    QPushButton* freeze = buttonFor(m_freeze, "Freeze");
    connect(m_freeze, &QAction::toggled, freeze,
            [freeze](bool isFrozen) { freeze->setText(isFrozen ? "Thaw" : "Freeze"); });
    return {buttonFor(m_add, "Add member", "primary"), withName(buttonFor(m_stop, "Stop"), "Stop member"),
            withName(buttonFor(m_restart, "Restart"), "Restart member"),
            withName(buttonFor(m_crash, "Crash"), "Crash member"), freeze};
}

void MembersPanel::arrange(QAction* newGroup, QMenu* rewind)
{
    titleRow()->insertWidget(
        1, withName(buttonFor(m_settings, "Settings", "How the members share partitions, poll and commit", "quiet"),
                    "Member settings"));
    titleRow()->addWidget(buttonFor(rewind, "Rewind", "Move the group's commits back", "quiet"));
    titleRow()->addWidget(buttonFor(newGroup, "New group", "quiet"));

    const QList<QPushButton*> buttons = makeButtons();
    addRow({{makeGroupBox(m_model), 1}, {makeMemberBox(m_model, "member"), 1}, buttons.front()});
    QBoxLayout* row = addRow();
    for (QPushButton* button : buttons.mid(1))
        row->addWidget(button, 1);
    row->addWidget(buttonFor(m_slow, "Slow", "Make this member take longer for each record"), 1);
}

void MembersPanel::showSnapshot()
{
    const bool isUsable
        = m_model.isTopicUsable() && m_model.features().hasMembers && m_model.isUsersTopic() && !m_model.showsWorkers();
    const MemberCard* member = isUsable ? m_model.member() : nullptr;
    for (QAction* action : {m_add, m_settings->menuAction()})
        action->setEnabled(isUsable);
    for (QAction* action : {m_stop, m_restart, m_crash, m_freeze, m_slow->menuAction()})
        action->setEnabled(member != nullptr);
    if (m_model.isSettled())
        m_freeze->setChecked(member && member->status == MemberCard::Status::Frozen);
}

} // namespace minikafka::ui
