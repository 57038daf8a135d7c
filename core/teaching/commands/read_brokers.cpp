#include "core/teaching/commands/read_brokers.h"

#include "core/base/text/text.h"

namespace minikafka {

Command::Action readBrokerAct(Arguments& in, BrokerAct act)
{
    Word id = in.next("a broker's number");
    if (const std::string text = lowerCased(id.text); text.starts_with("broker")) // As its folder is named.
        id.text = text.substr(text.starts_with("broker-") ? 7 : 6);
    command::ActOnBroker action{act, static_cast<int>(in.number(id, "The broker", {1, maxBrokers}))};
    if (act != BrokerAct::Slow)
        return action;

    const std::string time = in.countLeft() > 0 ? in.next({}).text : "";
    action.delay = time.empty()                      ? BrokerInfo::usualDelay
                   : equalsIgnoringCase(time, "off") ? Milliseconds(0)
                                                     : in.duration(time, {0, BrokerInfo::longestDelay.count()});
    return action;
}

Command::Action readBrokerSettings(Arguments& in)
{
    using Limits = ReplicationSettings;
    in.allowDottedOptions();
    command::ConfigureBrokers change;
    if (const auto pace = in.option("pace"))
        change.pace = pace->text == "0" ? Milliseconds(0) : in.duration(pace->text, {0, Limits::slowestPace.count()});
    if (const auto lag = in.option("replica.lag.time.max.ms"))
        change.maxLag = in.milliseconds(*lag, {Limits::shortestLag.count(), Limits::longestLag.count()});
    if (change == command::ConfigureBrokers{})
        in.refuse("This needs a setting, such as pace=2s.");
    return change;
}

} // namespace minikafka
