// Reads the records in view from one log, and keeps them for the next look: a record never changes, unless it goes.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/log/log.h"

#include <map>

namespace minikafka {

class StripReader {
public:
    /// Only what lies before `logEnd`. Returns false if it ran out of time before it reached the end of the view.
    bool read(Log& log, Offset logEnd, const View& view, bool holdsCommits, StripSnapshot& strip);
    /// The log may hold other records than at the last look.
    void forget() { m_bands.clear(); }

private:
    using Band = std::vector<RecordPreview>;

    std::int64_t m_bandSize = 0;
    std::map<Offset, Band> m_bands;
};

} // namespace minikafka
