// A service and its instances. They are members of one consumer group, so they share the partitions of the input.
#pragma once

#include "core/teaching/actors/services/service_instance.h"

namespace minikafka {

class Service {
public:
    using Instances = std::vector<std::shared_ptr<ServiceInstance>>;

    explicit Service(ServiceContext context) : m_context(std::move(context)) {}
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    // `name` is that of one instance, such as "charge-2". The service's own name stands for all of them.

    /// Starts the instances that do not run. A frozen instance stays frozen beside its successor: it is a *zombie*.
    void start(Origin origin, const std::string& name);
    void stop(Origin origin, const std::string& name);
    Result<void> crash(Origin origin, const std::string& name);
    Result<void> setFrozen(Origin origin, const std::string& name, bool isFrozen);

    void plan(std::optional<PlannedFault> fault) { m_context.plannedFault = fault; }

    /// An instance takes the new settings with its next batch. This starts or stops instances, if their number differs.
    void configure(Origin origin, const ServiceSettings& settings);

    /// Ends every instance at once.
    void close();

    void observe(const Event& event, bool isTruncation);

    [[nodiscard]] const ServiceContext& context() const { return m_context; }
    [[nodiscard]] const ServiceSettings& settings() const { return m_context.settings; }

    /// Sorted by name. A zombie comes just before its successor.
    [[nodiscard]] const Instances& instances() const { return m_instances; }
    [[nodiscard]] bool isReplaced(const ServiceInstance& instance) const
    {
        return latest(instance.name()) != &instance;
    }

    /// The newest instance with that name, or null.
    [[nodiscard]] const ServiceInstance* latest(const std::string& name) const;

    [[nodiscard]] bool uses(const std::string& topic) const;

private:
    [[nodiscard]] std::string instanceName(int number) const { return concat(settings().name, "-", number); }
    [[nodiscard]] Instances select(const std::string& name,
                                   std::initializer_list<ServiceInstance::Health> healths) const;
    void launch(Origin origin, const std::string& name);
    void report(Origin origin, event::ServiceNews::Kind kind, const std::string& name) const;

    ServiceContext m_context;
    Instances m_instances;
};

} // namespace minikafka
