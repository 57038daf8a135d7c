// The structs outside core/kafka that tests compare field by field.
#pragma once

#include "core/adapters/librdkafka/client_settings.h"
#include "core/teaching/commands/script.h"
#include "core/teaching/inspect/snapshot.h"
#include "tests/kafka/support/equality.h"

namespace minikafka {

template <class T, class Variant>
inline constexpr bool isAlternative = false;
template <class T, class... Kinds>
inline constexpr bool isAlternative<T, std::variant<Kinds...>> = OneOf<T, Kinds...>;

/// An action with no fields is a std::monostate, which has its own comparison.
template <class T>
concept ActionWithFields = isAlternative<T, command::Action> && !std::is_empty_v<T>;

template <class T>
    requires ActionWithFields<T>
                 || OneOf<T, Command, ScriptLine, HttpCall, Samples, LedgerRun, LedgerSummary, ConsumerState,
                          ConsumerSettings, Lane, LedgerTurn, SharePartitionInfo, InFlightInfo, ShareWorker,
                          group::ClientInfo, lab::LabState, remote::Address>
inline constexpr bool comparesByFields<T> = true;

namespace command {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}
namespace group {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}
namespace lab {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}
namespace remote {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}
namespace transfer {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}

} // namespace minikafka
