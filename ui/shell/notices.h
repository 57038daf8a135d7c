// Decides which events the banner shows.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QElapsedTimer>

namespace minikafka::ui {

class Notices final : public QObject {
    Q_OBJECT

public:
    Notices(WindowModel& model, Banner& banner);

private:
    void refuse(const QString& why);
    void take(const std::vector<ActivityEntry>& entries);
    void noticeStrayRequests();

    WindowModel& m_model;
    Banner& m_banner;
    std::string m_troubledTopic;      ///< The topic whose damaged files the banner reports.
    bool m_expectsOldEntries = false; ///< A workspace is back on stage, and sends its Activity again.
    std::int64_t m_strayRequests = 0;
    QElapsedTimer m_sinceStray;
};

} // namespace minikafka::ui
