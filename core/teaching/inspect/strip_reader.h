// Reads the records in view from one log, and caches them for the next snapshot. A record never changes once written.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/log/log.h"

#include <map>

namespace minikafka {

class StripReader {
public:
    /// Reads only below `logEnd`. Returns false if it ran out of time before it reached the end of the view.
    bool read(Log& log, Offset logEnd, const View& view, bool holdsCommits, StripSnapshot& strip);
    /// Clears the cache. Call this when the log may hold other records than at the last snapshot.
    void forget() { m_bands.clear(); }

private:
    using Band = std::vector<RecordPreview>;

    std::int64_t m_bandSize = 0;
    std::map<Offset, Band> m_bands;
};

} // namespace minikafka
