#include "ui/panels/consumer/consumer_panel.h"

#include "ui/kit/text.h"
#include "ui/panels/consumer/behaviour_menu.h"
#include "ui/panels/consumer/group_dialogs.h"

namespace minikafka::ui {
namespace {

constexpr int usualCount = 3;

} // namespace

ConsumerPanel::ConsumerPanel(WindowModel& model)
    : Card("Consumer")
    , m_model(model)
    , m_groups(makeGroupBox(model))
    , m_behaviour(new BehaviourMenu(model, this))
{
    addActions();
    arrange();
    showSnapshot();

    connect(m_rate, &RateButton::chosen, this, &ConsumerPanel::applyPace);
    connect(&model, &WindowModel::folderChanged, this, [this] { m_count->setValue(usualCount); });
    connect(&model, &WindowModel::stepOpened, this, [this](const StepFocus& focus) {
        m_count->setValue(static_cast<int>(focus.recordsPerRead.value_or(usualCount)));
        m_commitsByItself->setChecked(true);
        m_rate->setPerSecond(2);
    });
    connect(&model, &WindowModel::updated, this, &ConsumerPanel::showSnapshot);
}

void ConsumerPanel::addActions()
{
    m_consume = addCommand(this, "&Consume", {"Ctrl+R"},
                           "Read the next records and move the position. Nothing is committed", [this] {
                               m_count->interpretText();
                               m_model.run(command::Consume{m_count->value()}, group());
                           });
    m_commit
        = addCommand(this, "Co&mmit", {"Ctrl+M"}, "Store the position with the broker, so that it survives a crash",
                     [this] { m_model.run(command::Commit{}, group()); });

    using To = command::Rewind::To;
    for (const auto& [text, to] :
         {std::pair("To the &start", To::Start), std::pair("&By a number of offsets…", To::Back),
          std::pair("To an &offset…", To::Offset), std::pair("To a &time…", To::Time)}) {
        const QKeySequence keys(to == To::Start ? "Ctrl+B" : "");
        m_rewindMenu->addAction(text, keys, this, [this, to = to] { askToRewind(this, m_model, to); });
    }
    addAction(m_rewindMenu->menuAction());

    m_crash
        = addCommand(this, "Cr&ash", {"Ctrl+Shift+K"}, "Kill the consumer. It forgets its position, but not its commit",
                     [this] { m_model.run(command::Crash{}, group()); });
    addSeparator(this);
    m_keep
        = addCommand(this, "&Keep consuming", {"Ctrl+Alt+R"}, "Read records at a steady rate", [this] { applyPace(); });
    m_commitsByItself = addToggle(this, "Commit while it keeps consuming", {}, [this] { applyPace(); });
    m_commitsByItself->setChecked(true);
    addAction(m_behaviour->menuAction());
    addSeparator(this);
    m_newGroup = addCommand(this, "&New group…", {"Ctrl+Shift+N"}, "Add a group that reads the same log independently",
                            [this] { askForNewGroup(this, m_model); });
    m_deleteGroup = addCommand(this, "&Delete group…", {}, {}, [this] { askToDeleteGroup(this, m_model); });
}

void ConsumerPanel::arrange()
{
    m_rate->menu()->addSeparator();
    m_rate->menu()->addAction(m_commitsByItself);
    QPushButton* behaviour = menuButton(m_behaviour, "Behaviour", "quiet");
    behaviour->setToolTip("When this consumer commits and crashes, and what it does with duplicates and bad records");
    titleRow()->insertWidget(1, behaviour);
    extend(titleRow(), {checkBoxFor(m_keep, "Keep consuming"), m_rate});

    m_groups->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_groups->addActions({m_newGroup, m_deleteGroup});
    m_count->setToolTip("The most records that one press of Consume reads");
    m_count->setRange(1, static_cast<int>(TeachingConsumer::maxRecordsPerRead));
    m_count->setValue(usualCount);
    m_count->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_count->setFixedWidth(58);
    auto* upTo = new QLabel("up to");
    upTo->setProperty("role", "muted");

    addRow({{m_groups, 1}, spacer(2), upTo, m_count, buttonFor(m_newGroup, "New group")});

    m_commitButton = buttonFor(m_commit, "Commit");
    // The offset on this button changes, and must not move the other buttons.
    m_commitButton->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_commitButton->setMinimumWidth(88);
    QPushButton* rewind = buttonFor(m_rewindMenu, "Rewind", "Move the group's commit, so that it reads records again");
    addRow({{buttonFor(m_consume, "Consume", "primary"), 10},
            {m_commitButton, 11},
            {rewind, 9},
            {buttonFor(m_crash, "Crash"), 7}});
}

void ConsumerPanel::applyPace()
{
    const bool commits = m_commitsByItself->isChecked() && !m_model.features().isReadOnly;
    if (m_keep->isChecked() || m_model.lane())
        m_model.run(command::KeepConsuming{m_keep->isChecked() ? m_rate->perSecond() : 0, commits}, group());
}

void ConsumerPanel::showSnapshot()
{
    const bool isUsable = m_model.isTopicUsable();
    const Lane* lane = isUsable ? m_model.lane() : nullptr;
    const ConsumerState consumer = lane ? lane->consumer : ConsumerState{};
    setEnabled(isUsable);
    // On the board, and in a group that has members, only the members read.
    const bool isByHand = isUsable && !m_model.showsMembers() && (!m_model.group() || m_model.group()->members.empty());
    for (QAction* action : {m_consume, m_keep, m_behaviour->menuAction()})
        action->setEnabled(isByHand);
    m_newGroup->setEnabled(isUsable);
    m_commitsByItself->setEnabled(isByHand && consumer.settings.commit == CommitMode::Manual);
    m_commit->setEnabled(isByHand && consumer.position);
    m_crash->setEnabled(isByHand && consumer.position);
    title()->setText(m_model.showsBoard() && !m_model.showsMembers()
                         ? QString("Consumer on P%1").arg(m_model.selectedPartition())
                         : "Consumer");
    m_deleteGroup->setEnabled(lane != nullptr);
    m_rewindMenu->menuAction()->setEnabled(lane != nullptr);

    const QString withOffset = consumer.position ? QString("Commit %1").arg(*consumer.position) : "Commit";
    const bool fits = m_commitButton->fontMetrics().horizontalAdvance(withOffset) + 14 <= m_commitButton->width();
    m_commitButton->setText(fits && !m_model.hides("position") ? withOffset : "Commit");

    if (!m_model.isSettled())
        return;
    m_keep->setChecked(consumer.perSecond > 0);
    if (consumer.perSecond > 0) {
        m_rate->setPerSecond(consumer.perSecond);
        m_commitsByItself->setChecked(consumer.commitsByItself);
    }
}

} // namespace minikafka::ui
