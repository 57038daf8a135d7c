// Reading the two kinds of command that carry a user's JSON.
#pragma once

#include "core/teaching/actors/record_source.h"
#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/curl.h"

namespace minikafka {

/// `key=KEY VALUE`; or `sample=N`, made-up orders from number N on; or `record={…}`, a record's whole JSON form.
[[nodiscard]] RecordSource readRecordSource(Arguments& in);

/// `METHOD PATH [JSON]`.
[[nodiscard]] HttpCall readHttpCall(Arguments& in);

} // namespace minikafka
