// The name of a topic's folder. It is the topic's own name, unless Windows or macOS could not hold that. So a data
// folder can be copied to any computer.
//
//     orders/       the topic orders
//     +Orders+/     Orders, made after orders: those two systems ignore letter case
//     +ORDERS+2/    ORDERS, made after both
//     +con+/        con, aux.1 and some other names are devices on Windows
//     +a.+/         Windows drops a dot at the end
#pragma once

#include "core/base/io/path.h"

namespace minikafka {

/// The name to try for the folder of `topic`. If that is taken, count `attempt` up from 0.
[[nodiscard]] std::string folderNameFor(const std::string& topic, int attempt);
[[nodiscard]] std::string topicNameOf(const Path& folder);

} // namespace minikafka
