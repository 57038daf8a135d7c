#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

/// "2", or "broker-2" as the broker's folder is named.
struct BrokerId : Number {
    static std::int64_t read(Arguments& in, Word word)
    {
        if (const std::string text = lowerCased(word.text); text.starts_with("broker"))
            word.text = text.substr(text.starts_with("broker-") ? 7 : 6);
        return in.number(word, "The broker", {1, maxBrokers});
    }
};

struct BrokerDelay {
    static Milliseconds read(Arguments& in, const Word& word)
    {
        if (equalsIgnoringCase(word.text, "off"))
            return Milliseconds(0);
        return in.duration(word.text, {0, BrokerInfo::longestDelay.count()});
    }
    static std::string print(Milliseconds delay) { return delay.count() > 0 ? Duration::print(delay) : "off"; }
};

void brokerArguments(Form& form, ActOnBroker& it)
{
    form.word("a broker's number", it.broker, BrokerId{});
    if (it.act == BrokerAct::Slow)
        form.optionalWord(it.delay, BrokerDelay{});
}

void actOnBroker(const ActOnBroker& it, const Job& job)
{
    job.cluster.faults()->actOnBroker({job.origin}, it.broker, it.act, it.delay, onlyOutcome<BrokerInfo>(job.done));
}

void electPreferred(const ElectPreferred&, const Job& job)
{
    job.cluster.partitionAdmin()->electPreferredLeaders({job.origin}, job.topic, onlyOutcome<std::int64_t>(job.done));
}

struct BrokerList {
    static Assignment read(Arguments& in, const Word& word)
    {
        const auto brokers = parseAssignment(word.text);
        if (!brokers)
            in.refuse(brokers.error().message);
        return brokers.value_or(Assignment{1});
    }
    static std::string print(const Assignment& brokers) { return joined(brokers, ",", std::identity()); }
};

void reassignArguments(Form& form, Reassign& it)
{
    form.option("brokers", it.brokers, BrokerList{});
    form.refuseIf(it.brokers.empty(), "This needs the partition's new brokers, such as brokers=2,3,4.");
}

void reassign(const Reassign& it, const Job& job)
{
    job.cluster.partitionAdmin()->reassign({job.origin}, job.where(), it.brokers, job.done);
}

/// A duration, where 0 needs no unit.
struct FetchPace : Duration {
    static Milliseconds read(Arguments& in, const Word& word)
    {
        return word.text == "0" ? Milliseconds(0) : in.duration(word.text, {0, BrokerSettings::slowestPace.count()});
    }
};

void brokerSettingArguments(Form& form, ConfigureBrokers& it)
{
    constexpr Bounds lags{BrokerSettings::shortestLag.count(), BrokerSettings::longestLag.count()};
    form.allowDottedOptions();
    form.option("pace", it.pace, FetchPace{});
    form.option("replica.lag.time.max.ms", it.maxLag, MillisecondCount{lags});
    form.option("num.partitions", it.numPartitions, Number{"num.partitions", {1, limits::maxPartitionsInTopic}});
    form.refuseIf(it == ConfigureBrokers{}, "This needs a setting, such as pace=2s.");
}

void configureBrokers(const ConfigureBrokers& change, const Job& job)
{
    const BrokerSettings before = job.cluster.describeBrokers().settings;
    job.cluster.faults()->configureBrokers({job.origin},
                                           {change.pace.value_or(before.pace), change.maxLag.value_or(before.maxLag),
                                            change.numPartitions.value_or(before.numPartitions)},
                                           job.done);
}

} // namespace

Family brokerFamily()
{
    // clang-format off
    return {"Brokers", 9, {
        {"stop-broker", "BROKER", "The broker dies. Its files stay.",
         {ActOnBroker{BrokerAct::Stop}, brokerArguments, actOnBroker}, NeedsFaults},
        {"start-broker", "BROKER", "Starts a stopped broker, or adds the next one.",
         {ActOnBroker{BrokerAct::Start}, brokerArguments, actOnBroker}, NeedsFaults},
        {"pause-broker", "BROKER", "Isolates it: no records pass between it and the other brokers.",
         {ActOnBroker{BrokerAct::Pause}, brokerArguments, actOnBroker}, NeedsFaults},
        {"resume-broker", "BROKER", "Restores it: it is neither isolated nor slow.",
         {ActOnBroker{BrokerAct::Resume}, brokerArguments, actOnBroker}, NeedsFaults},
        {"slow-broker", "BROKER [TIME|off]", "Each fetch to or from it takes this much longer: 3s.",
         {ActOnBroker{BrokerAct::Slow, 1, BrokerInfo::usualDelay}, brokerArguments, actOnBroker}, NeedsFaults},
        {"elect-preferred", "[TOPIC]", "Moves each leader back to its partition's first replica.",
         {ElectPreferred{}, nothing, electPreferred}, NeedsPartitionAdmin},
        {"reassign", "TOPIC brokers=LIST", "Moves a partition's replicas to these brokers, such as 2,3,4.",
         {Reassign{}, reassignArguments, reassign}, TakesPartition | NeedsPartitionAdmin},
        {"cancel-reassign", "TOPIC", "Stops that move, and deletes the new replicas.",
         {CancelReassignment{}, nothing, [](auto&, const Job& job) { reassign({}, job); }},
         TakesPartition | NeedsPartitionAdmin},
        {"configure-brokers", "[pace=TIME] [replica.lag.time.max.ms=MS] [num.partitions=N]",
         "Sets a follower's pace, how long it may be behind, and the partitions of a topic that is made on first use.",
         {ConfigureBrokers{}, brokerSettingArguments, configureBrokers}, NeedsFaults},
    }};
    // clang-format on
}

} // namespace minikafka::command
