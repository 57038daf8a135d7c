// Lets tests compare, field by field, structs that the product never compares.
#pragma once

#include "core/base/io/raw_file.h"
#include "core/kafka/api/consumer_protocol.h"
#include "core/kafka/api/group_protocol.h"
#include "core/kafka/api/types.h"
#include "core/kafka/log/storage.h"
#include "core/kafka/record/commit_record.h"

#include <boost/pfr/core.hpp>

namespace minikafka {

template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

template <class T>
inline constexpr bool comparesByFields
    = OneOf<T, DiskCalls, GroupInfo, Removal, CommitRecord, group::Subscription, group::MemberIdentity>;

template <class T>
    requires comparesByFields<T>
bool operator==(const T& a, const T& b)
{
    return boost::pfr::structure_tie(a) == boost::pfr::structure_tie(b);
}

// An operator is looked for in the namespace of its operands.
namespace group {
using minikafka::operator==; // NOLINT(misc-unused-using-decls)
}

} // namespace minikafka
