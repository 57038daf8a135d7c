// Decides which of the things that happen are worth the banner.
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
    /// The presenter's narration tells of what the broker refuses. A banner would only push the stage about.
    void setPresented(bool isPresented) { m_isPresented = isPresented; }

private:
    void take(const std::vector<ActivityEntry>& entries);
    void noticeStrayRequests();

    WindowModel& m_model;
    Banner& m_banner;
    std::string m_troubledTopic; ///< The one whose files the banner speaks of.
    bool m_isRetelling = false;  ///< The next entries are old ones, of a workspace that is back on stage.
    std::int64_t m_strayRequests = 0;
    bool m_isPresented = false;
    QElapsedTimer m_sinceStray;
};

} // namespace minikafka::ui
