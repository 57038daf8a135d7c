// Converts a plain topic into a topic of segments, with the same offsets, times and commits. Clients can keep using it.
//
// Each step copies some records into a draft folder, reads them back and compares them. When it has caught up, the
// draft is synced and renamed, the commits are stored, and topic.json is renamed into place. That last rename is the
// moment of conversion: a crash before it leaves the plain topic as it was, and after it the new one is whole.
//
// The plain files are then kept as log.jsonl.converted-1 and offsets.json.converted-1. They may hold damaged lines that
// were not converted, so only the user deletes them.
#pragma once

#include "core/kafka/broker/log_manager.h"

namespace minikafka {

class Conversion {
public:
    Conversion(LogManager& logs, std::string name, SettingChanges settings, Origin origin)
        : m_logs(logs)
        , m_name(std::move(name))
        , m_changes(std::move(settings))
        , m_origin(origin)
    {
    }
    Conversion(const Conversion&) = delete;
    Conversion& operator=(const Conversion&) = delete;
    ~Conversion();

    /// Does a little of the work, and returns whether all of it is done.
    Result<bool> step();

private:
    Result<void> begin(const std::shared_ptr<Partition>& partition);
    Result<void> copySome();
    Result<std::string> pack(const std::vector<Record>& records) const;
    Result<void> finish();

    LogManager& m_logs;
    BrokerContext& m_context = m_logs.context();
    FileSystem& m_disk = m_context.disk;
    std::string m_name;
    SettingChanges m_changes;
    Origin m_origin;

    TopicSettings m_settings;
    std::shared_ptr<Partition> m_original;
    int m_loadCount = 0;
    Path m_draftFolder; ///< An empty path, unless there is a draft that may have to be removed.
    std::unique_ptr<SegmentedLog> m_copy;
    Offset m_next = 0;
};

} // namespace minikafka
