#include "ui/shell/page_address.h"

#include "ui/kit/text.h"

#include <QUrlQuery>

namespace minikafka::ui {
namespace {

/// The value for `name`, in any letter case, among the fields of a query or a fragment.
std::optional<std::string> fieldOf(const QString& fields, const char* name)
{
    for (const auto& [key, value] : QUrlQuery(fields).queryItems(QUrl::FullyDecoded)) {
        if (key.compare(name, Qt::CaseInsensitive) == 0)
            return value.toStdString();
    }
    return std::nullopt;
}

} // namespace

PageAddress::PageAddress(WindowModel& model, QObject* parent) : QObject(parent), m_model(model)
{
    m_page.addressChanged = [this] { open(); };
    connect(&model, &WindowModel::updated, this, &PageAddress::followStage);
    connect(&model, &WindowModel::failed, this, [this] { m_linkedTopic.reset(); });
}

void PageAddress::open()
{
    const QUrl address = m_page.address();
    const QString fragment = address.fragment(QUrl::FullyEncoded);
    if (const auto letters = fieldOf(fragment, "script")) {
        m_linkedTopic = fieldOf(fragment, "topic").value_or("");
        m_model.engine().inClassroom([letters](Classroom& room) { return room.openLink(*letters); });
    } else if (const auto name = fieldOf(address.query(QUrl::FullyEncoded), "lesson")) {
        m_model.engine().inClassroom([name](Classroom& room) {
            const auto lesson = findBuiltInLesson(*name); // An address must not name a file.
            return lesson ? room.openLesson((*lesson)->id) : fail(lesson.error());
        });
    }
}

void PageAddress::copyLink()
{
    const std::string topic = m_model.topicName();
    const auto copy = [this, topic](const RecordedScript& packed) {
        QUrl link = plainAddress();
        link.setFragment(toQt(concat("topic=", topic, "&script=", packed.text)));
        copyToClipboard(link.toString(QUrl::FullyEncoded));
        if (packed.isWhole)
            Q_EMIT m_model.saved("The link is on the clipboard. It replays this in a sandbox, for whoever opens it.");
        else
            Q_EMIT m_model.failed(
                "The link is on the clipboard, but it may not show all that you see. It leaves out imported records. "
                "From an earlier visit, it leaves out long logs, and what had happened to brokers and replicas.");
    };
    m_model.engine().inClassroom([this, topic, copy](Classroom& room) -> Result<void> {
        const auto packed = room.link(topic);
        if (!packed)
            return fail(packed.error());
        QMetaObject::invokeMethod(this, std::bind_front(copy, *packed), Qt::QueuedConnection);
        return {};
    });
}

QUrl PageAddress::plainAddress() const
{
    return m_page.address().adjusted(QUrl::RemoveQuery | QUrl::RemoveFragment);
}

void PageAddress::followStage()
{
    const Snapshot& snapshot = m_model.snapshot();
    if (std::exchange(m_stageNumber, snapshot.stageNumber) == snapshot.stageNumber)
        return;
    if (const auto topic = std::exchange(m_linkedTopic, std::nullopt); topic && snapshot.sandbox && !snapshot.lesson)
        return m_model.selectTopic(*topic);

    QUrl address = plainAddress();
    if (snapshot.lesson && !snapshot.lesson->lesson->file)
        address.setQuery("lesson=" + toQt(snapshot.lesson->lesson->id));
    m_page.showAddress(address);
}

} // namespace minikafka::ui
