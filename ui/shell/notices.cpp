// Decides which events the banner shows.
#include "ui/shell/panels.h"

namespace minikafka::ui {
namespace {

class NoticeBanner final : public Banner {
public:
    explicit NoticeBanner(WindowModel& model) : m_model(model)
    {
        connect(&model, &WindowModel::folderChanged, this, [this] {
            for (const auto kind : {Notice::Kind::Files, Notice::Kind::Refusal, Notice::Kind::Sandbox})
                withdraw(kind);
            m_expectsOldEntries = true;
        });
        connect(&model, &WindowModel::wentBack, this, [this] {
            withdraw(Notice::Kind::Refusal);
            withdraw(Notice::Kind::Files);
        });
        connect(&model, &WindowModel::failed, this, &NoticeBanner::refuse);
        // A confirmation uses the kind Refusal, because it too should disappear with the user's next action.
        connect(&model, &WindowModel::saved, this,
                [this](const QString& done) { post({Notice::Kind::Refusal, done, {}, true}); });
        connect(&model, &WindowModel::activityArrived, this, &NoticeBanner::take);
        connect(&model, &WindowModel::updated, this, &NoticeBanner::noticeStrayRequests);
        connect(&model, &WindowModel::updated, this, [this] {
            // Sharing has no entry in Activity, so take() does not see that a second attempt has worked.
            const bool isShared = m_model.snapshot().share->isOn();
            if (!std::exchange(m_wasShared, isShared) && isShared)
                withdraw(Notice::Kind::Refusal);
        });
    }

private:
    void refuse(const QString& why)
    {
        Notice notice{Notice::Kind::Refusal, why};
        if (m_model.features().isReadOnly && why.contains("read-only"))
            notice.remedies.push_back({"Allow writes…", [this] { Q_EMIT m_model.writesWanted(); }});
        post(std::move(notice));
    }

    void take(const std::vector<ActivityEntry>& entries)
    {
        // The broker has read the damaged topic's files again. If they are still damaged, the loop below posts a new
        // notice.
        const auto isOnDisk = [&](const ActivityEntry& it) { return it.isAboutFiles && it.topic == m_troubledTopic; };
        if (std::any_of(entries.begin(), entries.end(), isOnDisk))
            withdraw(Notice::Kind::Files);

        const bool areOld = std::exchange(m_expectsOldEntries, false);
        constexpr TimestampMs oneReadingMs = 250;
        TimestampMs troubleTime = 0;
        for (const ActivityEntry& entry : entries) {
            const QString sentence = oneLine(entry.narration.sentence);
            if (areOld && isOnDisk(entry) && entry.time > troubleTime + oneReadingMs)
                withdraw(Notice::Kind::Files); // An old entry shows that the files were repaired later.
            if (entry.tone == ActivityEntry::Tone::Problem) {
                troubleTime = entry.time;
                m_troubledTopic = entry.topic;
                post({Notice::Kind::Files, (entry.topic.empty() ? "" : oneLine(entry.topic) + ": ") + sentence});
            } else if (isOutside(entry.origin)) {
                // A refused request has had its answer, so it need not interrupt the class.
                withdraw(Notice::Kind::Sandbox);
            } else if (entry.tone == ActivityEntry::Tone::Refusal && !entry.wasTyped && !areOld) {
                // While presenting, the narration shows the refusal. A banner would only move the stage, unless it can
                // offer to allow writes.
                if (!m_model.isPresented() || m_model.features().hasWriteSwitch)
                    refuse(sentence);
            } else if (entry.origin == Origin::Window) {
                withdraw(Notice::Kind::Refusal);
                if (m_model.snapshot().sandbox) // In a sandbox the user asked for the damage, and has now moved on.
                    withdraw(Notice::Kind::Files);
            }
        }
    }

    /// Warns of requests that reach the workspace while a sandbox hides it. A steady stream of requests causes only one
    /// notice, so that the user can dismiss it.
    void noticeStrayRequests()
    {
        constexpr std::int64_t quietMs = 2'000;
        const auto& sandbox = m_model.snapshot().sandbox;
        const std::int64_t count = sandbox ? sandbox->workspaceRequests : 0;
        if (std::exchange(m_strayRequests, count) >= count)
            return;
        if (!m_sinceStray.isValid() || m_sinceStray.hasExpired(quietMs) || count == 1) {
            post({Notice::Kind::Sandbox,
                  "A request or a script just went to " + m_model.behindSandbox()
                      + ", which is not on stage. This sandbox answers at " + toQt(m_model.baseUrl())
                      + (m_model.snapshot().kafka.isOn ? "/topics, but not to Kafka clients." : "/topics"),
                  {{"Show " + m_model.behindSandbox().replace("your", "the"),
                    [this] { m_model.inClassroom(&Classroom::leave); }}}});
        }
        m_sinceStray.start();
    }

    WindowModel& m_model;
    std::string m_troubledTopic;      ///< The topic whose damaged files the banner reports.
    bool m_expectsOldEntries = false; ///< A workspace is back on stage, and sends its Activity again.
    bool m_wasShared = false;
    std::int64_t m_strayRequests = 0;
    QElapsedTimer m_sinceStray;
};

} // namespace

Banner* makeBanner(WindowModel& model)
{
    return new NoticeBanner(model);
}

} // namespace minikafka::ui
