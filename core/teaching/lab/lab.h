// The speed lab, as a workspace uses it. Only a platform with threads and a real disk has one.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/api/cluster.h"
#include "core/teaching/commands/command.h"
#include "core/teaching/lab/experiment.h"

namespace minikafka::lab {

/// All calls, and all replies, are on the thread that made the Lab.
class Lab {
public:
    /// Cancels the experiment, and waits until its scratch folder is removed. No reply follows.
    virtual ~Lab() = default;

    /// Replies with the findings, as text. It runs one request at a time, and refuses a second.
    virtual void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply) = 0;
    /// Returns whether an experiment was running.
    virtual bool cancel() = 0;
    /// Removes the files that an experiment left in the data folder because its process was killed.
    virtual void removeLeftovers(const Path& dataFolder) = 0;

    [[nodiscard]] virtual const LabState& state() const = 0;
};

} // namespace minikafka::lab
