#include "core/teaching/actors/services/service.h"

namespace minikafka {
namespace {

using InstanceHealth = ServiceInstance::Health;

tl::unexpected<Error> notRunning(const std::string& name)
{
    return fail(ErrorCode::Conflict, name, " does not run. \"start-service ", name, "\" starts it.");
}

} // namespace

void Service::start(Origin origin, const std::string& name)
{
    for (int number = 1; number <= settings().instances; ++number) {
        const std::string wanted = instanceName(number);
        const ServiceInstance* old = latest(wanted);
        const bool runs = old && old->health() == InstanceHealth::Running && !old->isStopping();
        if (!runs && (name == wanted || name == settings().name))
            launch(origin, wanted);
    }
}

void Service::launch(Origin origin, const std::string& name)
{
    const bool hasZombie = latest(name) && latest(name)->health() == InstanceHealth::Frozen;
    std::erase_if(m_instances, [&, last = latest(name)](const auto& it) {
        return it->name() == name && (!hasZombie || it.get() != last);
    });
    const auto place = std::ranges::upper_bound(m_instances, name, {}, &ServiceInstance::name);
    (*m_instances.insert(place, std::make_shared<ServiceInstance>(m_context, name)))->start();
    m_context.events({origin,
                      {settings().from},
                      settings().name,
                      event::ServiceNews{event::ServiceNews::Kind::Started, name, {}, hasZombie ? 1 : 0}});
}

void Service::stop(Origin origin, const std::string& name)
{
    for (const auto& instance : select(name, {InstanceHealth::Running, InstanceHealth::Frozen})) {
        if (isReplaced(*instance)) {
            std::erase(m_instances, instance); // Its goodbye could remove its successor from the group.
            continue;
        }
        report(origin, event::ServiceNews::Kind::Stopped, instance->name());
        instance->stop();
    }
}

Result<void> Service::crash(Origin origin, const std::string& name)
{
    const Instances chosen = select(name, {InstanceHealth::Running, InstanceHealth::Frozen});
    for (const auto& instance : chosen)
        instance->crash(origin);
    return chosen.empty() ? notRunning(name) : Result<void>{};
}

Result<void> Service::setFrozen(Origin origin, const std::string& name, bool isFrozen)
{
    const Instances chosen = select(name, {isFrozen ? InstanceHealth::Running : InstanceHealth::Frozen});
    for (const auto& instance : chosen)
        instance->setFrozen(origin, isFrozen);
    if (!chosen.empty())
        return {};
    return isFrozen ? notRunning(name) : fail(ErrorCode::Conflict, name, " is not frozen.");
}

void Service::configure(Origin origin, const ServiceSettings& settings)
{
    const int before = std::exchange(m_context.settings, settings).instances;
    for (int number = before + 1; number <= settings.instances; ++number)
        launch(origin, instanceName(number));
    for (int number = settings.instances + 1; number <= before; ++number)
        stop(origin, instanceName(number));
    std::erase_if(m_instances,
                  [&](const auto& it) { return !it->isAlive() && it->name() > instanceName(settings.instances); });
}

void Service::close()
{
    for (const auto& instance : m_instances) {
        if (instance->health() != InstanceHealth::Stopped && !isReplaced(*instance))
            instance->close();
    }
    m_instances.clear();
}

void Service::observe(const Event& event, bool isTruncation)
{
    const auto* appended = event.as<event::Appended>();
    const auto* commit = event.as<event::Committed>();
    const bool isReset = commit && commit->isReset && event.group == settings().name;
    const bool isSource = event.where.topic == settings().from || event.where.topic == settings().stateTopic();
    for (const auto& instance : m_instances) {
        if (appended && event.origin == Origin::Paced && appended->clientId == instance->name())
            instance->noteAppend(event.where, appended->offsets);
        if ((isReset || isTruncation) && isSource
            && instance->consumer().isAssigned({settings().from, event.where.partition}))
            instance->startOver();
    }
}

const ServiceInstance* Service::latest(const std::string& name) const
{
    const auto found
        = std::find_if(m_instances.rbegin(), m_instances.rend(), [&](const auto& it) { return it->name() == name; });
    return found == m_instances.rend() ? nullptr : found->get();
}

bool Service::uses(const std::string& topic) const
{
    return !topic.empty() && (topic == settings().from || topic == settings().to || topic == settings().stateTopic());
}

Service::Instances Service::select(const std::string& name, std::initializer_list<InstanceHealth> healths) const
{
    Instances chosen = m_instances;
    std::erase_if(chosen, [&](const auto& it) {
        return (it->name() != name && name != settings().name) || std::ranges::count(healths, it->health()) == 0;
    });
    return chosen;
}

void Service::report(Origin origin, event::ServiceNews::Kind kind, const std::string& name) const
{
    m_context.events({origin, {settings().from}, settings().name, event::ServiceNews{kind, name}});
}

} // namespace minikafka
