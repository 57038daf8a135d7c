#include "ui/consumer/behaviour_menu.h"

#include "core/text/text.h"
#include "ui/common/dialogs.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QActionGroup>
#include <QWidgetAction>

namespace minikafka::ui {

BehaviourMenu::BehaviourMenu(WindowModel& model, std::function<std::string()> group, QWidget* parent)
    : QMenu("Be&haviour", parent)
    , m_model(model)
    , m_group(std::move(group))
{
    addHeading("COMMIT");
    for (const auto& [text, mode] : {std::pair("By hand", CommitMode::Manual),
                                     {"Before processing", CommitMode::Before},
                                     {"After processing", CommitMode::After},
                                     {"On a timer", CommitMode::Timer}})
        m_timer = addChoice(
            text, [this, mode = mode] { change({.commit = mode}); },
            [mode = mode](const ConsumerSettings& it) { return it.commit == mode; });

    addHeading("CRASH");
    addChoice(
        "Only when told to", [this] { change({.crash = CrashPoint{}}); },
        [](const ConsumerSettings& it) { return it.crash == CrashPoint{}; });
    addCrashChoice(CrashPoint::When::Before, "before");
    addCrashChoice(CrashPoint::When::After, "after");

    addHeading("A RECORD THAT COMES AGAIN");
    for (const auto& [text, skips] : {std::pair("Process it again", false), {"Skip duplicates", true}})
        addChoice(
            text, [this, skips = skips] { change({.skipsDuplicates = skips}); },
            [skips = skips](const ConsumerSettings& it) { return it.skipsDuplicates == skips; });

    addHeading("A BAD RECORD (NO NUMERIC AMOUNT)");
    for (const auto& [text, policy] : {std::pair("Accept it", PoisonPolicy::Accept),
                                       {"Crash on it", PoisonPolicy::Crash},
                                       {"Send it to a dead-letter topic", PoisonPolicy::DeadLetter}})
        addChoice(
            text, [this, policy = policy] { change({.poison = policy}); },
            [policy = policy](const ConsumerSettings& it) { return it.poison == policy; });

    connect(this, &QMenu::aboutToShow, this, &BehaviourMenu::showSettings);
}

void BehaviourMenu::addHeading(const QString& text)
{
    auto* label = new ElidedLabel(text, "muted");
    label->setFont(Theme::font(11, QFont::DemiBold));
    label->setContentsMargins(7, isEmpty() ? 3 : 8, 12, 2);
    auto* heading = new QWidgetAction(this);
    heading->setDefaultWidget(label);
    addAction(heading);
    m_section = new QActionGroup(this);
}

QAction* BehaviourMenu::addChoice(const QString& text, const std::function<void()>& choose,
                                  std::function<bool(const ConsumerSettings&)> isChosen)
{
    QAction* action = m_section->addAction(addAction(text, this, choose));
    action->setCheckable(true);
    m_choices.emplace_back(action, std::move(isChosen));
    return action;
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
    addChoice(QString("Just %1 processing an offset…").arg(word), ask,
              [when](const ConsumerSettings& it) { return it.crash.when == when; });
}

void BehaviourMenu::change(const command::Configure& change)
{
    m_model.run(change, m_group());
}

void BehaviourMenu::showSettings()
{
    const ConsumerSettings settings = m_model.lane() ? m_model.lane()->consumer.settings : ConsumerSettings{};
    for (const auto& [action, isChosen] : m_choices)
        action->setChecked(isChosen(settings));
    m_timer->setText("On a timer, every " + toQt(durationText(settings.commitInterval.count())));
}

} // namespace minikafka::ui
