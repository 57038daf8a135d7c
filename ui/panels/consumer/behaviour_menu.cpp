#include "ui/panels/consumer/behaviour_menu.h"

#include "core/base/text/text.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

BehaviourMenu::BehaviourMenu(WindowModel& model, std::function<std::string()> group, QWidget* parent)
    : ChoiceMenu("Be&haviour", parent)
    , m_model(model)
    , m_group(std::move(group))
{
    addHeading("COMMIT");
    for (const auto& [text, mode] : {std::pair("By hand", CommitMode::Manual),
                                     {"Before processing", CommitMode::Before},
                                     {"After processing", CommitMode::After},
                                     {"On a timer", CommitMode::Timer}})
        m_timer = addSetting(
            text, [this, mode = mode] { change({.commit = mode}); },
            [mode = mode](const ConsumerSettings& it) { return it.commit == mode; });

    addHeading("CRASH");
    addSetting(
        "Only when told to", [this] { change({.crash = CrashPoint{}}); },
        [](const ConsumerSettings& it) { return it.crash == CrashPoint{}; });
    addCrashChoice(CrashPoint::When::Before, "before");
    addCrashChoice(CrashPoint::When::After, "after");

    addHeading("A RECORD THAT COMES AGAIN");
    for (const auto& [text, skips] : {std::pair("Process it again", false), {"Skip duplicates", true}})
        addSetting(
            text, [this, skips = skips] { change({.skipsDuplicates = skips}); },
            [skips = skips](const ConsumerSettings& it) { return it.skipsDuplicates == skips; });

    addHeading("A BAD RECORD (NO NUMERIC AMOUNT)");
    for (const auto& [text, policy] : {std::pair("Accept it", PoisonPolicy::Accept),
                                       {"Crash on it", PoisonPolicy::Crash},
                                       {"Send it to a dead-letter topic", PoisonPolicy::DeadLetter}})
        addSetting(
            text, [this, policy = policy] { change({.poison = policy}); },
            [policy = policy](const ConsumerSettings& it) { return it.poison == policy; });

    addHeading("OUT OF RANGE (auto.offset.reset)");
    for (const auto& [text, reset] : {std::pair("Earliest", OffsetReset::Earliest),
                                      {"Latest, as in Kafka", OffsetReset::Latest},
                                      {"None: fail", OffsetReset::None}})
        addSetting(
            text, [this, reset = reset] { change({.reset = reset}); },
            [reset = reset](const ConsumerSettings& it) { return it.reset == reset; });

    connect(this, &QMenu::aboutToShow, this,
            [this] { m_timer->setText("On a timer, every " + toQt(durationText(settings().commitInterval.count()))); });
}

QAction* BehaviourMenu::addSetting(const QString& text, const std::function<void()>& choose,
                                   std::function<bool(const ConsumerSettings&)> isChosen)
{
    return addChoice(text, choose, [this, isChosen = std::move(isChosen)] { return isChosen(settings()); });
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
                  [this, when](Offset offset) { change({.crash = CrashPoint{when, offset}}); });
    };
    addSetting(QString("Just %1 processing an offset…").arg(word), ask,
               [when](const ConsumerSettings& it) { return it.crash.when == when; });
}

void BehaviourMenu::change(const command::Configure& change)
{
    m_model.run(change, m_group());
}

ConsumerSettings BehaviourMenu::settings() const
{
    return m_model.lane() ? m_model.lane()->consumer.settings : ConsumerSettings{};
}

} // namespace minikafka::ui
