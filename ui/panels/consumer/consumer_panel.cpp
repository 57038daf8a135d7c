#include "ui/panels/consumer/consumer_panel.h"

#include "ui/kit/dialogs.h"

namespace minikafka::ui {
namespace {

constexpr int usualCount = 3;

/// The selected consumer's settings: when it commits, where it crashes, what it does with duplicates and bad records,
/// and where it starts when its offset is out of range.
class BehaviourMenu final : public ChoiceMenu {
public:
    BehaviourMenu(WindowModel& model, QWidget* parent) : ChoiceMenu("Be&haviour", parent), m_model(model)
    {
        addHeading("COMMIT");
        addSetting("By hand", {.commit = CommitMode::Manual});
        addSetting("Before processing", {.commit = CommitMode::Before});
        addSetting("After processing", {.commit = CommitMode::After});
        QAction* timer = addSetting("On a timer", {.commit = CommitMode::Timer});

        addHeading("CRASH");
        addSetting("Only when told to", {.crash = CrashPoint{}});
        addCrashChoice(CrashPoint::When::Before, "before");
        addCrashChoice(CrashPoint::When::After, "after");

        addHeading("A RECORD THAT COMES AGAIN");
        addSetting("Process it again", {.skipsDuplicates = false});
        addSetting("Skip duplicates", {.skipsDuplicates = true});

        addHeading("A BAD RECORD (NO NUMERIC AMOUNT)");
        addSetting("Accept it", {.poison = PoisonPolicy::Accept});
        addSetting("Crash on it", {.poison = PoisonPolicy::Crash});
        addSetting("Send it to a dead-letter topic", {.poison = PoisonPolicy::DeadLetter});

        addHeading("OUT OF RANGE (auto.offset.reset)");
        addSetting("Earliest", {.reset = OffsetReset::Earliest});
        addSetting("Latest, as in Kafka", {.reset = OffsetReset::Latest});
        addSetting("None: fail", {.reset = OffsetReset::None});
        addSeparator();
        QAction* uncommitted = addAction("Read uncommitted (isolation.level)", this, [this](bool isOn) {
            m_model.run(command::Configure{.isolation = isOn ? Isolation::ReadUncommitted : Isolation::ReadCommitted},
                        groupToUse(m_model));
        });
        uncommitted->setCheckable(true);
        connect(this, &QMenu::aboutToShow, this, [this, timer, uncommitted] {
            uncommitted->setChecked(settings().isolation == Isolation::ReadUncommitted);
            timer->setText("On a timer, every " + toQt(durationText(settings().commitInterval.count())));
        });
    }

private:
    /// `change` sets exactly one setting.
    QAction* addSetting(const QString& text, const command::Configure& change)
    {
        const auto isChosen = [this, change] {
            const ConsumerSettings it = settings();
            return change.commit == it.commit || change.crash == it.crash
                   || change.skipsDuplicates == it.skipsDuplicates || change.poison == it.poison
                   || change.reset == it.reset;
        };
        return addChoice(text, [this, change] { m_model.run(change, groupToUse(m_model)); }, isChosen);
    }

    void addCrashChoice(CrashPoint::When when, const QString& word)
    {
        const auto ask = [this, when, word] {
            const Lane* lane = m_model.lane();
            const Offset next = lane ? lane->consumer.position.value_or(lane->committed.value_or(0)) : 0;
            const Question question{
                "Plan a crash",
                QString("The consumer will die once, just %1 it processes the record at this offset.").arg(word),
                "Plan it"};
            constexpr Offset furthest = 1'000'000'000'000;
            askNumber(parentWidget(), question,
                      {0, std::max(furthest, next), m_model.selectedOffset().value_or(std::max<Offset>(next, 0))},
                      [this, when](Offset offset) {
                          m_model.run(command::Configure{.crash = CrashPoint{when, offset}}, groupToUse(m_model));
                      });
        };
        addChoice(QString("Just %1 processing an offset…").arg(word), ask,
                  [this, when] { return settings().crash.when == when; });
    }

    [[nodiscard]] ConsumerSettings settings() const
    {
        return m_model.lane() ? m_model.lane()->consumer.settings : ConsumerSettings{};
    }

    WindowModel& m_model;
};

} // namespace

ConsumerPanel::ConsumerPanel(WindowModel& model)
    : Card("Consumer")
    , m_model(model)
    , m_behaviour(new BehaviourMenu(model, this))
{
    addMenus();
    arrange();
    m_commitsByItself->setChecked(true);
    showSnapshot();

    connect(&model, &WindowModel::folderChanged, this, [this] { m_count->setValue(usualCount); });
    connect(&model, &WindowModel::stepOpened, this, [this](const StepFocus& focus) {
        m_count->setValue(static_cast<int>(focus.recordsPerRead.value_or(usualCount)));
        m_commitsByItself->setChecked(true);
        m_rate->setPerSecond(2);
    });
    connect(&model, &WindowModel::updated, this, &ConsumerPanel::showSnapshot);
}

void ConsumerPanel::addMenus()
{
    using To = command::Rewind::To;
    for (const auto& [text, to] :
         {std::pair("To the &start", To::Start), std::pair("&By a number of offsets…", To::Back),
          std::pair("To an &offset…", To::Offset), std::pair("To a &time…", To::Time)}) {
        const QKeySequence keys(to == To::Start ? "Ctrl+B" : "");
        m_rewindMenu->addAction(text, keys, this, [this, to] { askToRewind(this, m_model, to); });
    }
    insertAction(m_crash, m_rewindMenu->menuAction());
    addSeparator(this, m_keep);
    insertAction(m_newGroup, m_behaviour->menuAction());
    addSeparator(this, m_newGroup);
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
    const bool isByHand = isUsable && !m_model.showsMembers() && !m_model.showsWorkers()
                          && (!m_model.group() || m_model.group()->members.empty());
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
