// A file that is dropped on the window. A Markdown file opens as a lesson, a folder as a course, and any other file is
// imported.
#include "ui/shell/panels.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>

namespace minikafka::ui {
namespace {

/// The label that follows a dragged file, and says what a drop would do.
class DropHint final : public QLabel {
public:
    explicit DropHint(const Panels& panels) : QLabel(panels.window), m_panels(panels)
    {
        setAccessibleName("Drop hint");
        setObjectName("dropHint");
        setTextFormat(Qt::PlainText);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if (type == QEvent::DragLeave || type == QEvent::Drop)
            hide();
        if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QList<QUrl> urls = drop->mimeData()->urls();
        if (urls.isEmpty() || !urls.front().isLocalFile())
            return false;

        const QString file = urls.front().toLocalFile();
        const QPoint point = drop->position().toPoint();
        drop->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the file.
        drop->accept();
        if (type != QEvent::Drop) {
            showAt(point, urls.size() > 1 ? "One file at a time" : promiseFor(file, topicAt(point)));
        } else if (urls.size() == 1) {
            // Queued, so that the program that the file came from need not wait for our dialog.
            QMetaObject::invokeMethod(
                this, [this, file, topic = topicAt(point)] { open(file, topic); }, Qt::QueuedConnection);
        }
        return true;
    }

    static bool isLesson(const QString& file)
    {
        return file.endsWith(".md", Qt::CaseInsensitive) || file.endsWith(".markdown", Qt::CaseInsensitive);
    }

    [[nodiscard]] bool isCourse(const QString& file) const
    {
        return !m_panels.model.host().page() && QFileInfo(file).isDir();
    }

    /// On a topic in the list, it is that topic. Below the list, it is empty, for a new topic. Anywhere else, it is the
    /// topic on stage.
    [[nodiscard]] std::string topicAt(QPoint point) const
    {
        const WindowModel& model = m_panels.model;
        return m_panels.topics->topicAt(window()->mapToGlobal(point))
            .value_or(model.isUsersTopic() ? model.topicName() : "");
    }

    [[nodiscard]] QString promiseFor(const QString& file, const std::string& topic) const
    {
        if (isLesson(file) || isCourse(file))
            return isLesson(file) ? "Open the lesson" : "Open the course";
        const QString import = "Import into " + (topic.empty() ? "a new topic" : oneLine(shortened(topic, 40)));
        // A browser does not tell a file's name before the drop.
        return m_panels.model.host().page() ? import + ", or open a lesson" : import;
    }

    void showAt(QPoint point, const QString& text)
    {
        setText(text);
        adjustSize();
        move(std::min(point.x() + 24, window()->width() - width()), std::max(point.y() - 48, 0));
        show();
        raise();
    }

    void open(const QString& file, const std::string& topic) const
    {
        if (isLesson(file) || isCourse(file))
            m_panels.course->openLesson(file.toStdString());
        else
            m_panels.transfers->offerImport(file, topic);
    }

    const Panels& m_panels;
};

} // namespace

void takeDroppedFiles(const Panels& panels)
{
    panels.window->setAcceptDrops(true);
    panels.window->installEventFilter(new DropHint(panels));
}

} // namespace minikafka::ui
