#include "ui/panels/members/members_panel.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"
#include "ui/panels/consumer/group_box.h"
#include "ui/panels/members/member_settings_menu.h"

namespace minikafka::ui {

MembersPanel::MembersPanel(WindowModel& model, Shared shared)
    : Card("Members")
    , m_model(model)
    , m_add(addCommand(this, "&Add member", {"Ctrl+Shift+A"},
                       "Start a consumer that joins the group, and gets its share of the partitions",
                       [this] {
                           m_model.run(command::AddMembers{}, groupToUse(m_model));
                           m_model.selectMember({});
                           m_model.closePartition();
                       }))
    , m_stop(addCommand(this, "&Stop member", {}, "It commits, and tells the coordinator that it leaves",
                        [this] { act(Act::Stop); }))
    , m_crash(addCommand(this, "&Crash member", {}, "It dies without a word, and is missed when its session runs out",
                         [this] { act(Act::Crash); }))
    , m_freeze(addToggle(this, "&Freeze member", "It stands still, heartbeat and all, until it is thawed",
                         [this] { act(m_freeze->isChecked() ? Act::Freeze : Act::Thaw); }))
    , m_settings(new MemberSettingsMenu(model, this))
{
    for (const Milliseconds time :
         {Milliseconds(1'000), Milliseconds(2'000), Milliseconds(5'000), Milliseconds(20'000)})
        m_slow->addAction(toQt(durationText(time.count())) + " for each record", this,
                          [this, time] { act(Act::Slow, time); });
    m_slow->addAction("As quick as the others", this, [this] { act(Act::Slow); });
    addActions({m_slow->menuAction(), m_settings->menuAction()});
    arrange(shared);
    showSnapshot();

    connect(m_members, &QComboBox::activated, this,
            [this](int index) { m_model.selectMember(m_listed.at(index).toStdString()); });
    connect(&model, &WindowModel::updated, this, &MembersPanel::showSnapshot);
}

QList<QPushButton*> MembersPanel::makeButtons() const
{
    QPushButton* freeze = buttonFor(m_freeze, "Freeze");
    connect(m_freeze, &QAction::toggled, freeze,
            [freeze](bool isFrozen) { freeze->setText(isFrozen ? "Thaw" : "Freeze"); });
    return {buttonFor(m_add, "Add member", "primary"), withName(buttonFor(m_stop, "Stop"), "Stop member"),
            withName(buttonFor(m_crash, "Crash"), "Crash member"), freeze};
}

void MembersPanel::arrange(Shared shared)
{
    titleRow()->insertWidget(
        1, withName(buttonFor(m_settings, "Settings", "How the members share partitions, poll and commit", "quiet"),
                    "Member settings"));
    titleRow()->addWidget(buttonFor(shared.rewind, "Rewind", "Move the group's commits back", "quiet"));
    titleRow()->addWidget(buttonFor(shared.newGroup, "New group", "quiet"));

    const QList<QPushButton*> buttons = makeButtons();
    m_members->setToolTip("The member that the buttons below act on. A click on its card chooses it too.");
    addRow({{makeGroupBox(m_model), 1}, {m_members, 1}, buttons.front()});
    QBoxLayout* row = addRow();
    for (QPushButton* button : buttons.mid(1))
        row->addWidget(button, 1);
    row->addWidget(buttonFor(m_slow, "Slow", "Make this member take longer for each record"), 1);
}

void MembersPanel::act(Act act, std::optional<Milliseconds> processing)
{
    if (const MemberCard* member = m_model.member()) {
        const std::string name = member->name;
        m_model.run(command::ActOnMember{act, name, processing}, groupToUse(m_model));
        m_model.selectMember(name);
    }
}

void MembersPanel::showSnapshot()
{
    const bool isUsable = m_model.isTopicUsable() && m_model.features().hasMembers && m_model.isUsersTopic();
    const MemberCard* member = isUsable ? m_model.member() : nullptr;
    for (QAction* action : {m_add, m_settings->menuAction()})
        action->setEnabled(isUsable);
    for (QAction* action : {m_stop, m_crash, m_freeze, m_slow->menuAction()})
        action->setEnabled(member != nullptr);
    if (m_model.isSettled())
        m_freeze->setChecked(member && member->status == MemberCard::Status::Frozen);
    showMembers();
}

void MembersPanel::showMembers()
{
    QStringList names;
    for (std::size_t index = 0; m_model.group() && index < m_model.group()->members.size(); ++index) {
        if (const MemberCard& member = m_model.group()->members[index]; member.isOwn)
            names << toQt(member.name);
    }
    if (std::exchange(m_listed, names) != names) {
        m_members->clear();
        m_members->addItems(names);
    }
    const bool hasMembers = m_model.group() && !m_model.group()->members.empty();
    m_members->setPlaceholderText(!names.isEmpty() ? "choose one" : hasMembers ? "all are outside" : "no member");
    const int index = m_model.member() ? static_cast<int>(names.indexOf(toQt(m_model.member()->name))) : -1;
    if (m_members->currentIndex() != index)
        m_members->setCurrentIndex(index);
}

} // namespace minikafka::ui
