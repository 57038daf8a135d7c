#include "core/kafka/record/record_set.h"

#include "core/kafka/record/record_json.h"

namespace minikafka {

void RecordSet::add(Offset offset, std::string_view recordJson)
{
    if (m_count++ == 0)
        m_firstOffset = offset;
    else
        m_lines += '\n';
    m_lines += recordJson;
    m_lastOffset = offset;
}

void RecordSet::appendJsonTo(std::string& out) const
{
    const std::size_t start = out.size();
    out += m_lines;
    for (auto at = out.find('\n', start); at != std::string::npos; at = out.find('\n', at))
        out[at] = ',';
}

std::vector<Record> RecordSet::records() const
{
    std::vector<Record> records;
    for (std::size_t start = 0; start < m_lines.size();) {
        const auto line = std::string_view(m_lines).substr(start, m_lines.find('\n', start) - start);
        if (auto record = parseRecordJson(line))
            records.push_back(std::move(*record));
        start += line.size() + 1;
    }
    return records;
}

} // namespace minikafka
