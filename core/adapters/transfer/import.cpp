// An append cannot be undone, so an import reads the whole file before it appends any of it.
#include "core/adapters/transfer/row_sender.h"
#include "core/kafka/api/internal_records.h"
#include "core/kafka/record/partitioner.h"

namespace minikafka::transfer {
namespace {

constexpr std::int64_t stepBytes = std::int64_t(256) << 10;

constexpr std::string_view timesHint
    = " Say --times now to give every record the time of the import, or --times keep to store the times as they are.";

std::int64_t numberSetting(const TopicInfo& topic, const std::string& name, std::int64_t fallback)
{
    return topic.settings.contains(name) ? toInteger(topic.settings.at(name)).value_or(fallback) : fallback;
}

/// Checks an import against the topic's settings: the topic must accept each record, and retention must not remove the
/// records at once.
struct ImportRules {
    struct TimedRow {
        TimestampMs time = INT64_MAX;
        std::int64_t line = 0;
    };

    std::string topic;
    BatchRules batch;
    bool checksTimes;
    TimestampMs now;
    TimedRow oldest = {};
    std::optional<std::int64_t> lineWithNoTime = {};
    std::map<int, std::int64_t> bytesByPartition = {};

    /// Call this for each row, with the partition that the row will go to.
    Result<void> check(const Row& row, int partition)
    {
        const std::int64_t bytes = batchBytesAlone(row.payload);
        if (bytes > batch.maxBytes)
            return badRow(row.line, "Its record of ", withCommas(bytes), " bytes is over max.message.bytes, which is ",
                          withCommas(batch.maxBytes), ".");
        if (batch.needsKeys && !row.payload.key)
            return badRow(row.line, "It has no key, and ", topic, " is compacted, so every record needs one.");
        constexpr std::int64_t mostPerRecord = 12; // Its length, time and offset.
        bytesByPartition[partition] += contentBytesOf(row.payload) + mostPerRecord;

        if (!row.timestamp || !checksTimes)
            return {};
        if (*row.timestamp - now > furthestTimestampAhead.count())
            return badRow(row.line, "Its time, ", *row.timestamp,
                          ", is more than an hour in the future. It should count milliseconds since 1970.", timesHint);
        if (*row.timestamp == noTimestamp)
            lineWithNoTime = lineWithNoTime.value_or(row.line);
        else if (*row.timestamp < oldest.time)
            oldest = {*row.timestamp, row.line};
        return {};
    }

    /// Call this after the last row, when the topic exists. On a real cluster, even a new topic has a retention.
    Result<void> checkRetention(const TopicInfo& info) const
    {
        if (lineWithNoTime && info.needsTimestamps)
            return badRow(*lineWithNoTime,
                          "It has no time, and librdkafka would give it one. Say --times now to allow that.");
        if (info.settings.contains("cleanup.policy")
            && info.settings.at("cleanup.policy").find("delete") == std::string::npos)
            return {};

        constexpr std::int64_t hour = 3'600'000;
        const std::int64_t retention = numberSetting(info, "retention.ms", info.defaultRetentionMs);
        // A record that expires very soon is refused too, because it would be gone before anybody could read it.
        if (retention >= 0 && oldest.time < now - (retention - std::min(retention / 2, hour)))
            return badRow(oldest.line, "Its time is ",
                          QDateTime::fromMSecsSinceEpoch(oldest.time).toUTC().toString(Qt::ISODate).toStdString(),
                          ", and ", topic, " has retention.ms=", retention, ", so it would expire at once.", timesHint);
        if (retention >= 0 && lineWithNoTime && info.total().recordCount > 0)
            return badRow(*lineWithNoTime, "It has no time, so it would expire with the older records of ", topic, ".",
                          timesHint);

        const std::int64_t room = numberSetting(info, "retention.bytes", -1);
        for (const auto& [partition, bytes] : bytesByPartition) {
            if (room >= 0 && bytes > room)
                return fail(ErrorCode::Conflict, "It has about ", byteSize(bytes), " for one partition, and ", topic,
                            " has retention.bytes=", room,
                            ", so its first records could expire at once. Raise that "
                            "setting first. You can lower it again afterwards.");
        }
        return {};
    }
};

class Import final : public Job {
public:
    Import(Cluster& cluster, Clock& clock, TopicPartition where, ImportOptions options, FileSystem& journalDisk,
           Path journalFolder)
        : m_cluster(cluster)
        , m_clock(clock)
        , m_where(std::move(where))
        , m_options(std::move(options))
        , m_journalDisk(journalDisk)
        , m_journalFolder(std::move(journalFolder))
    {
    }

    void step(Reply<Outcome> done) override
    {
        const Reply<void> finishStep = [job = weak_from_this(), done](const Result<void>& outcome) {
            if (const auto alive = job.lock()) // The job may have been cancelled while it waited.
                done(outcome ? Result<Outcome>() : fail(outcome.error()));
        };
        const auto useTopic = [this, alive = shared_from_this(), finishStep](const Result<TopicInfo>& topic) {
            return m_phase == Phase::Opening ? finishStep(open(topic)) : begin(topic, finishStep);
        };
        switch (m_phase) {
        case Phase::Opening:
        case Phase::Beginning: return m_cluster.describeTopic(m_where.topic, useTopic);
        case Phase::Checking: return done(check());
        case Phase::Creating: return create(finishStep);
        case Phase::Appending: return appendSome(finishStep);
        case Phase::Finishing:
            return m_sender->finish([this, done](const Result<void>& sent) {
                done(sent ? Result<Outcome>(summary()) : fail(sent.error()));
            });
        }
    }

    [[nodiscard]] Progress progress() const override
    {
        const double read = m_reader ? m_reader->share() : 0;
        if (m_phase < Phase::Appending)
            return {"Checking " + m_name, read / 2, m_checked};
        const bool waits = m_phase == Phase::Finishing && m_sender->unconfirmed() > 0;
        return {waits ? concat("Waiting for the replicas of ", m_where.topic)
                      : concat("Importing ", m_name, " into ", m_where.topic),
                (1 + read) / 2, stored(), m_sender->acknowledged() + m_sender->unconfirmed() > 0};
    }

    [[nodiscard]] std::string leftBehind() const override
    {
        if (!m_sender || stored() + m_sender->unconfirmed() == 0)
            return "Nothing was appended.";
        return concat(withCommas(stored()), " of ", counted(m_checked, "record"), " had been appended, and stay.",
                      m_sender->unconfirmed() > 0 ? concat(" So may ", withCommas(m_sender->unconfirmed()), " more.")
                                                  : "",
                      " The same import of the same rows appends only the rest.");
    }

private:
    enum class Phase { Opening, Checking, Creating, Beginning, Appending, Finishing };

    [[nodiscard]] std::int64_t stored() const { return m_sender->foundStored() + m_sender->acknowledged(); }

    [[nodiscard]] std::string summary() const
    {
        return concat("Imported ", counted(m_sender->acknowledged(), "record"), " into ", m_where.topic, " from ",
                      m_name, ": ", m_reader->interpretation().description,
                      m_sender->foundStored() > 0 ? concat(". An import that was cut short had appended the other ",
                                                           withCommas(m_sender->foundStored()))
                                                  : "");
    }

    [[nodiscard]] tl::unexpected<Error> inFile(const Error& error) const
    {
        return fail(error.code, m_name, ": ", error.message);
    }

    Result<void> open(const Result<TopicInfo>& topic)
    {
        if (isInternalName(m_where.topic))
            return keptByBroker(m_where.topic);
        if (!topic && topic.error().code != ErrorCode::NotFound)
            return fail(topic.error());
        if (auto valid = topic ? Result<void>{} : checkTopicName(m_where.topic); !valid)
            return valid;
        if (m_where.partition >= std::max(m_cluster.partitionCount(m_where.topic), 1))
            return refuse(m_where.topic, " has no partition ", m_where.partition, ".");
        auto reader = RowReader::open(m_options);
        if (!reader)
            return inFile(reader.error());
        m_reader = std::move(*reader);
        m_rules = {m_where.topic, m_cluster.batchRulesOf({m_where.topic, 0}), !m_options.keepsTimes, m_clock.now()};
        m_phase = Phase::Checking;
        return {};
    }

    Result<Outcome> check()
    {
        const int count = std::max(m_cluster.partitionCount(m_where.topic), 1);
        for (const std::int64_t end = m_bytesRead + stepBytes; m_bytesRead < end; ++m_checked) {
            const auto row = m_reader->next();
            if (!row)
                return inFile(row.error());
            if (!*row) {
                m_phase = Phase::Creating;
                return m_checked == 0 ? Outcome(m_name + " holds no records, so nothing was imported") : Outcome{};
            }
            const Row& it = **row;
            m_partitionsNamed = std::max({m_partitionsNamed, it.partition.value_or(0) + 1, it.partitionCount});
            if (const auto valid = m_rules->check(it, partitionOf(it, count)); !valid)
                return inFile(valid.error());
            m_fingerprint = fingerprintOf(it.payload, m_fingerprint + std::uint64_t(it.timestamp.value_or(0))
                                                          + std::uint64_t(it.partition.value_or(0)));
            if (m_checked == 0) {
                m_journal.emplace(ImportJournal{m_journalDisk, m_journalFolder / concat(m_fingerprint)});
                m_earlierFile = m_journal->load().value_or(ImportProgress{}).file;
            }
            if (m_earlierFile == RowsSeen{m_checked + 1, m_fingerprint})
                m_earlierFile = {};
            m_bytesRead += batchBytesAlone(it.payload);
        }
        return Outcome{};
    }

    void create(const Reply<void>& done)
    {
        if (const auto rewound = m_reader->rewind(); !rewound)
            return done(inFile(rewound.error()));
        m_bytesRead = 0;
        m_phase = Phase::Beginning;
        if (m_cluster.partitionCount(m_where.topic) > 0)
            return done({});
        TopicOptions options;
        if (m_partitionsNamed > 1 && m_where.partition == anyPartition)
            options = {.format = TopicFormat::Segments, .settings = {}, .partitions = m_partitionsNamed};
        m_cluster.createTopic({}, m_where.topic, options, done);
    }

    void begin(const Result<TopicInfo>& topic, const Reply<void>& done)
    {
        if (!topic)
            return done(fail(topic.error()));
        for (const PartitionInfo& it : topic->partitions) {
            if (it.isOffline && (m_where.partition == anyPartition || m_where.partition == it.partition))
                return done(fail(ErrorCode::Unavailable,
                                 topic->offlineReason.value_or(
                                     concat("Partition ", it.partition, " of ", topic->name, " is offline."))));
        }
        if (const auto kept = m_rules->checkRetention(*topic); !kept)
            return done(inFile(kept.error()));
        if (topic->total().logEndOffset == 0)
            m_journal->remove(); // The topic is empty, so the rows of an earlier import are gone.
        else if (m_earlierFile.count > 0)
            return done(
                fail(ErrorCode::Conflict, "An import of ", m_name, " into ", m_where.topic,
                     " was cut short, and its rows have changed since. So some could be appended twice. Put the "
                     "file back as it was, or import into a new topic. To append every row all the same, remove ",
                     asUtf8(m_journal->file.string()), "."));
        m_sender = std::make_shared<RowSender>(m_cluster, m_clock, m_where.topic, m_rules->batch, *m_journal,
                                               RowsSeen{m_checked, m_fingerprint});
        m_phase = Phase::Appending;
        m_sender->begin(*topic, done);
    }

    /// The result depends only on the file, so a second attempt finds each row where the first attempt put it.
    [[nodiscard]] int partitionOf(const Row& row, int count) const
    {
        if (m_where.partition != anyPartition)
            return m_where.partition;
        if (row.partition && m_partitionsNamed <= count)
            return *row.partition;
        return row.payload.key ? partitionOfKey(*row.payload.key, count)
                               : static_cast<int>(m_bytesRead / stepBytes % count);
    }

    void appendSome(const Reply<void>& done)
    {
        if (!m_sender->wantsRows())
            return m_sender->step(done);
        RowSender::Rows rows;
        for (const std::int64_t end = m_bytesRead + stepBytes; m_bytesRead < end;) {
            auto row = m_reader->next();
            if (!row)
                return done(inFile(row.error()));
            if (!*row) {
                m_phase = rows.empty() ? Phase::Finishing : m_phase;
                break;
            }
            const int partition = partitionOf(**row, m_sender->partitionCount());
            m_bytesRead += batchBytesAlone((*row)->payload);
            if (m_options.keepsTimes == false)
                (*row)->timestamp.reset();
            if (++m_rowsRead > m_sender->rowsToSkip())
                rows[partition].push_back(std::move(**row));
        }
        if (rows.empty())
            return done({});
        m_sender->take(std::move(rows), m_rowsRead);
        m_sender->step(done);
    }

    Cluster& m_cluster;
    Clock& m_clock;
    TopicPartition m_where;
    ImportOptions m_options;
    FileSystem& m_journalDisk;
    Path m_journalFolder;
    std::string m_name
        = asUtf8(m_options.shownAs.empty() ? Path(m_options.file).filename().string() : m_options.shownAs);
    /// Of the rows, and of where they go.
    std::uint64_t m_fingerprint
        = fingerprintOf({m_where.topic, concat(m_where.partition, " ", int(m_options.keepsTimes != false))});
    Phase m_phase = Phase::Opening;
    std::unique_ptr<RowReader> m_reader;
    std::optional<ImportRules> m_rules;
    std::optional<ImportJournal> m_journal;
    /// The rows that an unfinished import read. Cleared if this file starts with the same rows.
    RowsSeen m_earlierFile;
    std::shared_ptr<RowSender> m_sender;
    int m_partitionsNamed = 1; ///< How many partitions the topic needs for each row to keep its partition.
    std::int64_t m_checked = 0;
    std::int64_t m_rowsRead = 0; ///< In the second pass.
    std::int64_t m_bytesRead = 0;
};

} // namespace

std::shared_ptr<Job> makeImport(Cluster& cluster, Clock& clock, TopicPartition where, ImportOptions options,
                                FileSystem& journalDisk, Path journalFolder)
{
    return std::make_shared<Import>(cluster, clock, std::move(where), std::move(options), journalDisk,
                                    std::move(journalFolder));
}

} // namespace minikafka::transfer
