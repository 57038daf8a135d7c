#include "ui/panels/data/file_drops.h"

#include <QDropEvent>
#include <QMimeData>

namespace minikafka::ui {

FileDrops::FileDrops(WindowModel& model, TopicsPanel& topics, TransferBar& transfers, QWidget* window)
    : QObject(window)
    , m_model(model)
    , m_topics(topics)
    , m_transfers(transfers)
    , m_window(window)
{
    m_hint->setObjectName("dropHint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_hint->hide();
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

bool FileDrops::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave || type == QEvent::Drop)
        m_hint->hide();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    if (urls.isEmpty() || !urls.front().isLocalFile())
        return false;

    const QPoint point = drop->position().toPoint();
    const std::string topic // An empty name means a new topic.
        = m_topics.topicAt(m_window->mapToGlobal(point)).value_or(m_model.isUsersTopic() ? m_model.topicName() : "");
    drop->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the file.
    drop->accept();
    if (type == QEvent::Drop && urls.size() == 1) {
        // Queued, so that the program that the file came from need not wait for our dialog.
        QMetaObject::invokeMethod(
            this, [this, topic, file = urls.front().toLocalFile()] { m_transfers.offerImport(file, topic); },
            Qt::QueuedConnection);
    } else if (type != QEvent::Drop) {
        m_hint->setText(urls.size() > 1 ? "One file at a time"
                        : topic.empty() ? "Import into a new topic"
                                        : "Import into " + oneLine(shortened(topic, 40)));
        m_hint->adjustSize();
        m_hint->move(std::min(point.x() + 24, m_window->width() - m_hint->width()), std::max(point.y() - 48, 0));
        m_hint->show();
        m_hint->raise();
    }
    return true;
}

} // namespace minikafka::ui
