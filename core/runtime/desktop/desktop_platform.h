// The platform of the desktop program: the real disk, a thread for the broker, ports, real clusters and the speed lab.
#pragma once

#include "core/runtime/desktop/desktop_ports.h"
#include "core/runtime/platform.h"

namespace minikafka {

[[nodiscard]] Platform desktopPlatform(const PortOptions& ports = {});

} // namespace minikafka
