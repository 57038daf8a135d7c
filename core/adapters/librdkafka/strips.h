// A cache of the records that the window shows. They are fetched when they come into view, and dropped when they leave.
//
// The strip shows the log as it is stored, so it includes the records of aborted and open transactions.
//
// fill() never waits. It returns what is cached, and starts one fetch for what is missing. When the fetch is done, the
// window calls fill() again, which starts the next fetch. So during fast scrolling, only the latest view is fetched.
#pragma once

#include "core/adapters/librdkafka/workers.h"
#include "core/adapters/views/snapshot.h"

namespace minikafka::remote {

class Strips {
public:
    Strips(const Context& context, std::function<void()> changed)
        : m_changed(std::move(changed))
        , m_worker(context, 1, /*readsUncommitted=*/true)
    {
    }

    /// Fills in the strip, the tails and the selected record. `mayFetch` is false while the cluster is unreachable.
    void fill(TopicSnapshot& topic, const View& view, int incarnation, bool mayFetch);

private:
    struct Band {
        std::vector<RecordPreview> records;
        Offset end = 0; ///< Before the next band's start if the log ended inside this band.
        Instant fetched;
        std::optional<OffsetRange> damaged = {};
    };
    using Bands = std::map<Offset, Band>;
    /// What the cached data belongs to.
    struct Subject {
        std::string topic;
        int incarnation = 0;
        ByteFormats formats;

        bool operator==(const Subject&) const = default;
    };
    struct Key {
        int partition = 0;
        std::int64_t bandSize = 1;
        std::strong_ordering operator<=>(const Key&) const = default;
    };
    /// Consecutive bands that must be fetched, because they are missing or too old.
    struct Need {
        Key key;
        OffsetRange offsets;
        bool isMissing = false;
    };

    void fillStrip(const PartitionInfo& log, const View& view, StripSnapshot& strip, std::vector<Need>& needs);
    [[nodiscard]] static Result<Bands> readBands(Reader& reader, ReadRequest stretch, std::int64_t bandSize,
                                                 ByteFormats formats);
    /// Runs `job` on the worker. Passes its result to `keep`, unless the window shows another topic by then.
    void fetch(auto job, auto keep);
    void fetchBands(const Need& need);
    void fetchSelected(int partition, Offset offset);

    std::function<void()> m_changed;
    Subject m_subject;
    std::map<Key, Bands> m_bands;
    std::map<Key, Bands> m_shown; ///< During fill(): the bands that are still in view. The others are dropped.
    std::optional<std::pair<int, Offset>> m_selectedAt;
    std::shared_ptr<const Record> m_selected;
    int m_lastPartition = -1;
    bool m_isFetching = false;
    Instant m_restsUntil;
    Workers m_worker;
};

} // namespace minikafka::remote
