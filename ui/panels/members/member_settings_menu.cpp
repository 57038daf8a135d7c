#include "ui/panels/members/member_settings_menu.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"
#include "ui/panels/consumer/group_box.h"

namespace minikafka::ui {

template <class Value>
void MemberSettingsMenu::addSetting(const QString& title, Value MemberSettings::* setting,
                                    std::optional<Value> command::ConfigureMembers::* change,
                                    const std::vector<Value>& choices, const std::function<QString(Value)>& nameOf)
{
    QMenu* menu = addMenu(title);
    for (const Value value : choices) {
        menu->addAction(nameOf(value), this,
                        [this, change, value] {
                            command::ConfigureMembers configure;
                            configure.*change = value;
                            m_model.run(configure, groupToUse(m_model));
                        })
            ->setCheckable(true);
    }
    connect(this, &QMenu::aboutToShow, menu, [=, this] {
        const QString current = nameOf((m_model.group() ? m_model.group()->settings : MemberSettings{}).*setting);
        menu->setTitle(title + ": " + current);
        for (QAction* action : menu->actions())
            action->setChecked(action->text() == current);
    });
}

MemberSettingsMenu::MemberSettingsMenu(WindowModel& model, QWidget* parent)
    : QMenu("Member se&ttings", parent)
    , m_model(model)
{
    using namespace std::chrono_literals;
    using Change = command::ConfigureMembers;
    using group::Assignor;
    const auto time = [](Milliseconds it) { return it == 0ms ? "none" : toQt(durationText(it.count())); };

    addSetting<Assignor>("Assignor", &MemberSettings::assignor, &Change::assignor,
                         {Assignor::Range, Assignor::RoundRobin, Assignor::CooperativeSticky},
                         [](Assignor it) { return toQt(group::nameOf(it)); });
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
    addSeparator();
    addSetting<Milliseconds>("Pause in each step of a rebalance", &MemberSettings::pace, &Change::pace,
                             {0ms, 300ms, 700ms, 1s}, time);
}

} // namespace minikafka::ui
