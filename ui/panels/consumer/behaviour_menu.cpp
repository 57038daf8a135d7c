#include "ui/panels/consumer/behaviour_menu.h"

#include "core/base/text/text.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"
#include "ui/panels/consumer/group_box.h"

namespace minikafka::ui {

BehaviourMenu::BehaviourMenu(WindowModel& model, QWidget* parent) : ChoiceMenu("Be&haviour", parent), m_model(model)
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

    connect(this, &QMenu::aboutToShow, this, [this, timer] {
        timer->setText("On a timer, every " + toQt(durationText(settings().commitInterval.count())));
    });
}

QAction* BehaviourMenu::addSetting(const QString& text, const command::Configure& change)
{
    const auto isChosen = [this, change] {
        const ConsumerSettings it = settings();
        return change.commit == it.commit || change.crash == it.crash || change.skipsDuplicates == it.skipsDuplicates
               || change.poison == it.poison || change.reset == it.reset;
    };
    return addChoice(text, [this, change] { m_model.run(change, groupToUse(m_model)); }, isChosen);
}

void BehaviourMenu::addCrashChoice(CrashPoint::When when, const QString& word)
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

ConsumerSettings BehaviourMenu::settings() const
{
    return m_model.lane() ? m_model.lane()->consumer.settings : ConsumerSettings{};
}

} // namespace minikafka::ui
