#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

using ServiceAct = ActOnService::Act;

struct Decimal {
    static double read(Arguments& in, const Word& word)
    {
        const auto number = toReal(word.text);
        if (!number)
            in.refuse(
                concat(word.option, "= needs a number such as 20 or 19.9, not \"", shortened(word.text, 30), "\"."));
        return number.value_or(0);
    }
    static std::string print(double number) { return decimal(number); }
};

constexpr Number instanceCount{"instances", {1, ServiceSettings::maxInstances}};
constexpr Number recordsInPoll{"max.poll.records", {1, ServiceSettings::mostRecordsInPoll}};
constexpr Duration servicePace{{1, ServiceSettings::slowestPace.count()}};

void addServiceArguments(Form& form, AddService& add)
{
    const ServiceSettings usual;
    ServiceSettings& it = add.settings;
    const Duration windowLength{{0, ServiceSettings::longestWindow.count()}};
    form.word("the topic to read", it.from, Text{});
    form.word("a name for the service", it.name, Text{});
    form.allowDottedOptions();
    form.option("to", it.to, Text{});
    form.option("do", it.operation, Choice{operationNames}, usual.operation);
    form.option("field", it.field, Text{}, usual.field);
    form.option("above", it.above, Decimal{});
    form.option("equals", it.equals, Text{});
    form.option("by", it.by, Text{}, "");
    form.option("window", it.window, windowLength, usual.window);
    form.option("grace", it.grace, windowLength, usual.grace);
    form.option("time", it.timeField, Text{}, "");
    form.option("table", it.table, Text{}, "");
    form.option("guarantee", it.guarantee, Choice{guaranteeNames}, usual.guarantee);
    form.option("instances", it.instances, instanceCount, usual.instances);
    form.option("mail", it.mail, Choice{mailNames}, usual.mail);
    form.option("max.poll.records", it.maxPollRecords, recordsInPoll, usual.maxPollRecords);
    form.option("pace", it.pace, servicePace, usual.pace);
    form.option("timeout", it.transactionTimeout, Duration{{5'000, InitProducerRequest::longestTimeout.count()}},
                usual.transactionTimeout);
    form.refuseIf(it.to.empty(), "This needs the topic to write, as in to=payments.");
}

void serviceArguments(Form& form, ActOnService& it)
{
    form.word("a service", it.name, Text{});
    if (it.act != ServiceAct::Crash && it.act != ServiceAct::Freeze)
        return;
    constexpr std::size_t never = 3;
    std::optional<std::size_t> choice = it.isCalledOff ? std::optional(never) : std::nullopt;
    if (it.after)
        choice = static_cast<std::size_t>(*it.after);
    form.option("after", choice, Choice{"read|write|commit|never"});
    it.isCalledOff = choice == never;
    it.after = choice && !it.isCalledOff ? std::optional(static_cast<ServiceStep>(*choice)) : std::nullopt;
}

void reportChange(const Job& job, const Service& service, std::string change, std::string consequence)
{
    job.events({job.origin,
                {service.settings().from},
                service.settings().name,
                event::Configured{std::move(change), std::move(consequence)}});
}

Result<void> planFault(const ActOnService& it, const Job& job, Service& service)
{
    if (it.name != service.settings().name)
        return refuse("after= is for the whole service. Write its name: ", service.settings().name, ".");
    const bool freezes = it.act == ServiceAct::Freeze;
    service.plan(it.after ? std::optional(PlannedFault{*it.after, freezes}) : std::nullopt);
    if (it.after)
        reportChange(job, service,
                     concat("will ", freezes ? "freeze" : "crash", " after its next ",
                            Choice{serviceStepNames}.print(*it.after)),
                     "It happens once, to the first instance that takes that step.");
    else
        reportChange(job, service, "will not crash or freeze", "What was planned is called off.");
    return {};
}

Result<void> actOn(const ActOnService& it, const Job& job, Service& service)
{
    Services& services = job.clients.services();
    if (it.after || it.isCalledOff)
        return planFault(it, job, service);
    switch (it.act) {
    case ServiceAct::Start: return services.start(job.origin, service, it.name);
    case ServiceAct::Crash: return service.crash(job.origin, it.name);
    case ServiceAct::Freeze:
    case ServiceAct::Thaw: return service.setFrozen(job.origin, it.name, it.act == ServiceAct::Freeze);
    case ServiceAct::Stop: service.stop(job.origin, it.name); return {};
    case ServiceAct::Delete: break;
    }
    if (it.name != service.settings().name)
        return refuse(it.name, " is one instance. To have fewer, write: configure-service ", service.settings().name,
                      " instances=1");
    services.remove(job.origin, it.name);
    return {};
}

void actOnService(const ActOnService& it, const Job& job)
{
    const auto service = job.clients.services().find(it.name);
    job.done(service ? actOn(it, job, **service) : fail(service.error()));
}

void serviceSettingArguments(Form& form, ConfigureService& it)
{
    form.word("a service", it.name, Text{});
    form.allowDottedOptions();
    form.option("guarantee", it.guarantee, Choice{guaranteeNames});
    form.option("instances", it.instances, instanceCount);
    form.option("mail", it.mail, Choice{mailNames});
    form.option("max.poll.records", it.maxPollRecords, recordsInPoll);
    form.option("pace", it.pace, servicePace);
    form.refuseIf(it == ConfigureService{it.name}, "This needs a setting, such as guarantee=exactly-once.");
}

void configureService(const ConfigureService& change, const Job& job)
{
    const auto service = job.clients.services().find(change.name);
    if (!service)
        return job.done(fail(service.error()));
    const ServiceSettings before = (*service)->settings();
    ServiceSettings after = before;
    after.guarantee = change.guarantee.value_or(before.guarantee);
    after.instances = change.instances.value_or(before.instances);
    after.mail = change.mail.value_or(before.mail);
    after.maxPollRecords = change.maxPollRecords.value_or(before.maxPollRecords);
    after.pace = change.pace.value_or(before.pace);

    const auto configured = job.clients.services().configure(job.origin, **service, after);
    for (const event::Configured& it : configured ? describeChanges(before, after) : SettingEvents())
        reportChange(job, **service, it.change, it.consequence);
    job.done(configured);
}

} // namespace

Family serviceFamily()
{
    // clang-format off
    return {"Services", 13, {
        {"add-service", "FROM NAME to=TOPIC [do=copy|filter|rekey|count|sum|join] "
                        "[guarantee=at-most-once|at-least-once|exactly-once] [field=FIELD] [above=NUMBER] [equals=TEXT] "
                        "[by=FIELD] [window=TIME] [grace=TIME] [time=FIELD] [table=TOPIC] [instances=N] "
                        "[mail=off|each|once] [max.poll.records=N] [pace=TIME] [timeout=TIME]",
         "Starts a service that reads the topic FROM, and writes another.",
         {AddService{}, addServiceArguments,
          [](const AddService& it, const Job& job) { job.done(job.clients.services().add(job.origin, it.settings)); }},
         NeedsGroupProtocol},
        {"crash-service", "NAME [after=read|write|commit|never]", "It dies: now, or after its next such step.",
         {ActOnService{ServiceAct::Crash}, serviceArguments, actOnService}, NeedsGroupProtocol},
        {"stop-service", "NAME", "It finishes its batch, and leaves its group.",
         {ActOnService{ServiceAct::Stop}, serviceArguments, actOnService}, NeedsGroupProtocol},
        {"start-service", "NAME", "Starts each instance that does not run. A frozen one gets a successor.",
         {ActOnService{ServiceAct::Start}, serviceArguments, actOnService}, NeedsGroupProtocol},
        {"freeze-service", "NAME [after=read|write|commit|never]", "It stands still: now, or after its next such step.",
         {ActOnService{ServiceAct::Freeze}, serviceArguments, actOnService}, NeedsGroupProtocol},
        {"thaw-service", "NAME", "A frozen instance goes on.",
         {ActOnService{ServiceAct::Thaw}, serviceArguments, actOnService}, NeedsGroupProtocol},
        {"configure-service", "NAME [guarantee=at-most-once|at-least-once|exactly-once] [instances=N] "
                              "[mail=off|each|once] [max.poll.records=N] [pace=TIME]",
         "Changes how the service runs, from its next batch on.",
         {ConfigureService{}, serviceSettingArguments, configureService}, NeedsGroupProtocol},
        {"delete-service", "NAME", "Removes the service. Its topics and its commits stay.",
         {ActOnService{ServiceAct::Delete}, serviceArguments, actOnService}, NeedsGroupProtocol},
    }};
    // clang-format on
}

} // namespace minikafka::command
