// Formats measured numbers as text. A timing is accurate to only two or three digits, so no more are shown.
#pragma once

#include "core/base/text/text.h"
#include "core/teaching/lab/experiment.h"

namespace minikafka::lab {

/// Two times count as equal if their ratio is below this, because a second run could easily reverse their order.
inline constexpr double aboutEven = 1.25;

/// "180 µs", "2.41 ms", "1.5 s".
[[nodiscard]] std::string secondsText(double seconds);
/// "2.31 to 2.9 ms", in the unit that secondsText() gives the median.
[[nodiscard]] std::string rangeText(const Spread& seconds);
/// "0.8×", "12×", "1,900×".
[[nodiscard]] std::string timesText(double ratio);
/// For a ratio of times: "12× slower than", "about as quick as" or "1.5× quicker than".
[[nodiscard]] std::string comparison(double ratio);
/// "1,000 writes, 1,000 syncs".
[[nodiscard]] std::string callsText(const DiskCalls& calls);

/// A remark about a result that goes against the claim, or that may not be reliable.
template <class... Pieces>
[[nodiscard]] Remark warning(const Pieces&... pieces)
{
    return {concat(pieces...), true};
}

} // namespace minikafka::lab
