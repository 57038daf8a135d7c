// A script, packed so that it fits into a link: gzip, and then base64 with the letters that a URL allows.
#pragma once

#include "core/teaching/commands/script.h"

namespace minikafka {

/// Browsers take much longer links, but mail and chat programs do not.
inline constexpr std::size_t maxLinkLetters = 100'000;

Result<std::string> packForLink(const Script& script);
/// Anybody can write a link, so the caller must still decide what the script may do.
Result<Script> unpackFromLink(std::string_view letters);

/// Cuts the longest waits until all waits together take at most `limit`. Most of a long wait is a break in the class.
void shortenWaits(Script& script, Milliseconds limit);

} // namespace minikafka
