// Turning a plain topic into one of segments, with the same offsets, times and commits, while it goes on serving.
//
// Each step copies some records into a draft folder, reads them back and compares them. When it has caught up, the
// draft is synced and renamed, the commits are stored, and topic.json is renamed into place. That last rename is the
// moment of conversion: a crash before it leaves the plain topic as it was, and after it the new one is whole.
//
// The plain files are then kept as log.jsonl.converted-1 and offsets.json.converted-1. They may hold damaged lines that
// the copy does not, and they are the user's to delete.
#pragma once

#include "core/kafka/broker/pending_writes.h"
#include "core/kafka/broker/topics.h"

namespace minikafka {

class Conversion {
public:
    Conversion(FileSystem& disk, Topics& topics, PendingWrites& pending, std::string name, SettingChanges settings,
               Origin origin, const EventSink& events);
    Conversion(const Conversion&) = delete;
    Conversion& operator=(const Conversion&) = delete;
    ~Conversion();

    /// Answers whether it is finished.
    Result<bool> step();

private:
    Result<void> begin(const std::shared_ptr<Topic>& topic);
    Result<void> copySome();
    Result<std::string> pack(const std::vector<Record>& records) const;
    Result<void> finish();

    FileSystem& m_disk;
    Topics& m_topics;
    PendingWrites& m_pending;
    std::string m_name;
    SettingChanges m_changes;
    Origin m_origin;
    const EventSink& m_events;

    TopicSettings m_settings;
    std::shared_ptr<Topic> m_original;
    int m_loadCount = 0;
    Path m_draftFolder; ///< Empty, unless there is something there to tidy away.
    std::unique_ptr<SegmentedLog> m_copy;
    Offset m_next = 0;
};

} // namespace minikafka
