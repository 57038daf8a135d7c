// Finds records by their content. Kafka indexes only offsets and times, so a search must read every record.
#include "core/adapters/transfer/scan.h"
#include "core/base/json/json.h"

#include <QString>

namespace minikafka::transfer {
namespace {

class Search final : public Scan {
public:
    Search(Cluster& cluster, TopicPartition where, Query query, HitsListener listener)
        : Scan(cluster, std::move(where), query.isolation)
        , m_query(std::move(query))
        , m_listener(std::move(listener))
    {
    }

    [[nodiscard]] Progress progress() const override { return {"Searching " + topic(), share(), recordsSeen()}; }
    [[nodiscard]] std::string leftBehind() const override { return summary() + " so far."; }

private:
    [[nodiscard]] std::string summary() const
    {
        return concat(counted(m_matches, "match", "matches"), " in ", counted(recordsSeen(), "record"));
    }

    [[nodiscard]] bool containsText(const NullableBytes& bytes) const
    {
        const auto isIn = [&](const std::string& text) {
            return QString::fromStdString(text).contains(m_text, Qt::CaseInsensitive);
        };
        // Python writes "é" as "\u00e9", and nobody would think of searching for that.
        return bytes && (isIn(*bytes) || (bytes->find('\\') != std::string::npos && isIn(json::unescaped(*bytes))));
    }

    [[nodiscard]] bool matches(const Payload& it) const
    {
        const auto isInHeader
            = [&](const Header& header) { return containsText(header.key) || containsText(header.value); };
        return (!m_query.key || it.key == m_query.key)
               && (m_text.isEmpty() || containsText(it.key) || containsText(it.value)
                   || std::ranges::any_of(it.headers, isInHeader));
    }

    /// The list of hits shows only a few characters, so the value starts shortly before the match.
    [[nodiscard]] NullableBytes excerptAtMatch(const NullableBytes& value) const
    {
        constexpr qsizetype lead = 8;
        const QString text = value && isReadable(*value) ? QString::fromStdString(*value) : QString();
        const qsizetype at = text.indexOf(m_text, 0, Qt::CaseInsensitive);
        return at > 2 * lead ? "…" + text.mid(at - lead).toStdString() : value;
    }

    Result<void> take(int partition, std::span<const Record> records) override
    {
        const std::size_t before = m_hits.size();
        for (const Record& it : records) {
            if (matches(it.payload) && std::cmp_less_equal(++m_matches, maxHits))
                m_hits.push_back({partition, it.offset, it.payload.key ? shortLabelOf(it.payload.key) : "",
                                  shortLabelOf(excerptAtMatch(it.payload.value))});
        }
        if (m_hits.size() > before)
            m_listener(std::make_shared<const std::vector<Hit>>(m_hits));
        return {};
    }

    Result<std::string> finish() override
    {
        return summary()
               + (m_matches > std::ssize(m_hits) ? concat(". The first ", withCommas(maxHits), " are kept") : "");
    }

    Query m_query;
    QString m_text = QString::fromStdString(m_query.text);
    HitsListener m_listener;
    std::vector<Hit> m_hits;
    std::int64_t m_matches = 0;
};

} // namespace

std::shared_ptr<Job> makeSearch(Cluster& cluster, TopicPartition where, Query query, HitsListener listener)
{
    return std::make_shared<Search>(cluster, std::move(where), std::move(query), std::move(listener));
}

} // namespace minikafka::transfer
