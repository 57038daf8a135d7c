// An append cannot be undone, so an import reads the whole file before it appends any of it.
#include "core/record/commit_record.h"
#include "core/record/partitioner.h"
#include "core/text/encoding.h"
#include "core/text/text.h"
#include "core/transfer/job.h"
#include "core/transfer/row_reader.h"

#include <filesystem>

namespace minikafka::transfer {
namespace {

constexpr std::int64_t stepBytes = std::int64_t(256) << 10;

class Import final : public Job {
public:
    Import(Cluster& cluster, Clock& clock, TopicPartition where, ImportOptions options)
        : m_cluster(cluster)
        , m_clock(clock)
        , m_where(std::move(where))
        , m_options(std::move(options))
        , m_name(asUtf8(m_options.shownAs.empty() ? std::filesystem::path(m_options.file).filename().string()
                                                  : m_options.shownAs))
    {
    }

    void step(Reply<Outcome> done) override
    {
        switch (m_phase) {
        case Phase::Opening: return open(std::move(done));
        case Phase::Checking: return done(check());
        case Phase::Creating: return create(std::move(done));
        case Phase::Appending: return appendSome(std::move(done));
        }
    }

    [[nodiscard]] Progress progress() const override
    {
        const double read = m_reader ? m_reader->share() : 0;
        if (m_phase == Phase::Appending)
            return {concat("Importing ", m_name, " into ", m_where.topic), (1 + read) / 2, m_appended, m_appended > 0};
        return {"Checking " + m_name, read / 2, m_checked};
    }

    [[nodiscard]] std::string leftBehind() const override
    {
        if (m_appended == 0)
            return "Nothing was appended.";
        return concat(withCommas(m_appended), " of ", counted(m_checked, "record"), " had been appended, and stay.");
    }

private:
    enum class Phase { Opening, Checking, Creating, Appending };

    [[nodiscard]] tl::unexpected<Error> inFile(const Error& error) const
    {
        return fail(error.code, concat(m_name, ": ", error.message));
    }

    void open(Reply<Outcome> done)
    {
        if (m_where.topic == offsetsTopicName)
            return done(keptByBroker(m_where.topic));
        m_cluster.describeTopic(
            m_where.topic, [this, alive = shared_from_this(), done](const Result<TopicInfo>& topic) {
                if (!topic && topic.error().code != ErrorCode::NotFound)
                    return done(fail(topic.error()));
                if (const auto valid = topic ? Result<void>{} : checkTopicName(m_where.topic); !valid)
                    return done(fail(valid.error()));
                if (m_where.partition >= std::max(m_cluster.partitionCount(m_where.topic), 1))
                    return done(fail(ErrorCode::InvalidArgument,
                                     concat(m_where.topic, " has no partition ", m_where.partition, ".")));
                auto reader = RowReader::open(m_options);
                if (!reader)
                    return done(inFile(reader.error()));
                m_reader = std::move(*reader);
                m_rules = m_cluster.batchRulesOf({m_where.topic, 0});
                m_phase = Phase::Checking;
                done(Outcome{});
            });
    }

    [[nodiscard]] Result<void> checkRow(const Row& row) const
    {
        if (const std::int64_t bytes = batchBytesAlone(row.payload); bytes > m_rules.maxBytes)
            return badRow(row.line,
                          concat("Its record of ", withCommas(bytes), " bytes is over max.message.bytes, which is ",
                                 withCommas(m_rules.maxBytes), "."));
        if (m_rules.needsKeys && !row.payload.key)
            return badRow(row.line,
                          concat("It has no key, and ", m_where.topic, " is compacted, so every record needs one."));
        return {};
    }

    Result<Outcome> check()
    {
        for (std::int64_t bytes = 0; bytes < stepBytes; ++m_checked) {
            const auto row = m_reader->next();
            if (row && !*row) {
                m_phase = Phase::Creating;
                return m_checked == 0 ? Outcome(m_name + " holds no records, so nothing was imported") : Outcome{};
            }
            if (const auto valid = row ? checkRow(**row) : fail(row.error()); !valid)
                return inFile(valid.error());
            m_partitionsNamed = std::max(m_partitionsNamed, (*row)->partition.value_or(0) + 1);
            bytes += batchBytesAlone((*row)->payload);
        }
        return Outcome{};
    }

    void create(Reply<Outcome> done)
    {
        if (const auto rewound = m_reader->rewind(); !rewound)
            return done(inFile(rewound.error()));
        m_phase = Phase::Appending;
        if (m_cluster.partitionCount(m_where.topic) > 0)
            return done(Outcome{});
        TopicOptions options;
        if (m_partitionsNamed > 1 && m_where.partition == anyPartition)
            options = {.format = TopicFormat::Segments, .settings = {}, .partitions = m_partitionsNamed};
        m_cluster.createTopicWith({}, m_where.topic, options, [done](const Result<void>& created) {
            done(created ? Result<Outcome>() : fail(created.error()));
        });
    }

    [[nodiscard]] int partitionOf(const Row& row, int count) const
    {
        if (m_where.partition != anyPartition)
            return m_where.partition;
        if (row.partition && m_partitionsNamed <= count)
            return *row.partition;
        return row.payload.key ? partitionOfKey(*row.payload.key, count) : static_cast<int>(m_steps % count);
    }

    void appendSome(Reply<Outcome> done)
    {
        const auto isAtEnd = std::make_shared<bool>(false);
        const auto joint
            = std::make_shared<JointReply>([this, alive = shared_from_this(), isAtEnd, done](const Result<void>& sent) {
                  if (!sent || !*isAtEnd)
                      return done(sent ? Result<Outcome>() : fail(sent.error()));
                  done(concat("Imported ", counted(m_appended, "record"), " into ", m_where.topic, " from ", m_name,
                              ": ", m_reader->reading().description));
              });
        const int count = std::max(m_cluster.partitionCount(m_where.topic), 1);
        const TimestampMs now = m_clock.now();
        std::map<int, BatchBuilder> batches;
        for (std::int64_t bytes = 0; bytes < stepBytes && !joint->hasFailed();) {
            const auto row = m_reader->next();
            if (!row)
                return joint->part()(inFile(row.error()));
            *isAtEnd = !*row;
            if (*isAtEnd)
                break;
            const int partition = partitionOf(**row, count);
            const TimestampMs time = (*row)->timestamp.value_or(now);
            BatchBuilder& batch = batches[partition];
            if (batch.count() > 0 && batch.sizeWith(batch.count(), time, (*row)->payload) > m_rules.maxBytes)
                send(partition, std::exchange(batch, {}), joint->part());
            batch.add(batch.count(), time, (*row)->payload);
            bytes += batchBytesAlone((*row)->payload);
        }
        for (auto batch = batches.begin(); batch != batches.end() && !joint->hasFailed(); ++batch)
            send(batch->first, batch->second, joint->part());
        ++m_steps;
    }

    /// With acks=1: in the window followers fetch at a pace for watching, or not at all while time is paused.
    void send(int partition, const BatchBuilder& batch, const Reply<void>& done)
    {
        std::string bytes;
        if (const auto packed = batch.finish(m_rules.codec.value_or(Codec::None), bytes); !packed)
            return done(packed);
        m_cluster.producePacked({Origin::Paced}, {m_where.topic, partition}, bytes, Acks::Leader,
                                [this, count = batch.count(), done](const Result<ProduceResponse>& stored) {
                                    m_appended += stored ? count : 0;
                                    done(stored ? Result<void>{} : fail(stored.error()));
                                });
    }

    Cluster& m_cluster;
    Clock& m_clock;
    TopicPartition m_where;
    ImportOptions m_options;
    std::string m_name;
    Phase m_phase = Phase::Opening;
    std::unique_ptr<RowReader> m_reader;
    BatchRules m_rules;
    int m_partitionsNamed = 1; ///< How many the topic would need, for each row to go where it says.
    std::int64_t m_checked = 0;
    std::int64_t m_appended = 0;
    std::int64_t m_steps = 0;
};

} // namespace

std::shared_ptr<Job> makeImport(Cluster& cluster, Clock& clock, TopicPartition where, ImportOptions options)
{
    return std::make_shared<Import>(cluster, clock, std::move(where), std::move(options));
}

} // namespace minikafka::transfer
