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

    void refuse(const QString& why);
    /// While presenting, the narration shows what the broker refuses. A banner would only move the stage.
    void setPresented(bool isPresented) { m_isPresented = isPresented; }

private:
    void take(const std::vector<ActivityEntry>& entries);
    void noticeStrayRequests();

    WindowModel& m_model;
    Banner& m_banner;
    std::string m_troubledTopic;      ///< The topic whose damaged files the banner reports.
    bool m_expectsOldEntries = false; ///< A workspace is back on stage, and sends its Activity again.
    std::int64_t m_strayRequests = 0;
    bool m_isPresented = false;
    QElapsedTimer m_sinceStray;
};

} // namespace minikafka::ui
