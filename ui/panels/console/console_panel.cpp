#include "ui/panels/console/console_panel.h"

#include "core/teaching/commands/help.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>

namespace minikafka::ui {
namespace {

constexpr int padding = 8;

KnownNames namesIn(const WindowModel& model)
{
    KnownNames names;
    for (const TopicInfo& topic : model.snapshot().topics)
        names.topics.push_back(topic.name);
    for (const Lane& lane : model.shown().lanes)
        names.groups.push_back(lane.group);
    return names;
}

QString sharedStart(const QStringList& texts)
{
    QString shared = texts.first();
    for (const QString& text : texts)
        shared.truncate(std::mismatch(shared.begin(), shared.end(), text.begin(), text.end()).first - shared.begin());
    return shared;
}

} // namespace

ConsolePanel::ConsolePanel(WindowModel& model, QWidget* window) : QFrame(window), m_model(model)
{
    setObjectName("console");
    m_restingPlace->setFixedHeight(30);
    m_transcript->setReadOnly(true);
    m_transcript->setFocusPolicy(Qt::ClickFocus);
    m_transcript->setMaximumBlockCount(1'000);
    m_guide->setContentsMargins(6, 0, 6, 0);
    m_line->setToolTip("Every button's action as a short command  (" + model.host().keysFor({"Ctrl+J"}).toString()
                       + ")");
    m_line->setMaxLength(static_cast<int>(2 * limits::maxMessageBytes));

    layOut(this, makeColumn({m_transcript, m_guide, m_line}));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);

    connect(m_line, &QLineEdit::textChanged, this, &ConsolePanel::showGuide);
    connect(&model, &WindowModel::replied, this, &ConsolePanel::showReply);
    connect(&model.theme(), &Theme::changed, this, [this] {
        m_transcript->clear(); // Its colours are the old theme's.
        place();
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (now)
            setOpen(isAncestorOf(now));
    });
    qApp->installEventFilter(this);
    place();
}

bool ConsolePanel::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (watched == m_line && type == QEvent::KeyPress)
        return pressKey(*static_cast<QKeyEvent*>(event));
    if (watched == m_line && type == QEvent::ShortcutOverride
        && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    if (type != QEvent::Move && type != QEvent::Resize && type != QEvent::Show && type != QEvent::Hide
        && type != QEvent::MouseButtonPress)
        return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || widget->window() != window() || isAncestorOf(widget))
        return false;
    if (type != QEvent::MouseButtonPress && widget->isAncestorOf(m_restingPlace))
        QMetaObject::invokeMethod(this, &ConsolePanel::place, Qt::QueuedConnection); // Once the layout is done.
    else if (type == QEvent::MouseButtonPress && m_isOpen && !underMouse())
        window()->setFocus(); // A click on a button does not take the focus, so the console would stay open.
    return false;
}

bool ConsolePanel::pressKey(const QKeyEvent& key)
{
    if (key.key() != Qt::Key_Tab)
        m_cycle.clear();
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        submit();
    else if (key.key() == Qt::Key_Up || key.key() == Qt::Key_Down)
        recall(key.key() == Qt::Key_Up ? -1 : 1);
    else if (key.key() == Qt::Key_Tab && !m_line->text().isEmpty()) // On an empty line, Tab moves on as usual.
        completeWord();
    else if (key.key() == Qt::Key_Escape)
        window()->setFocus();
    else
        return false;
    return true;
}

void ConsolePanel::submit()
{
    constexpr qsizetype longestKept = 2'000;
    // Several lines may be pasted.
    const QStringList lines = m_line->text().replace('\r', '\n').split('\n', Qt::SkipEmptyParts);
    if (m_line->text().trimmed().isEmpty())
        return;
    m_transcript->clear();
    for (const QString& line : lines) {
        m_model.engine().enter(line.toStdString());
        if (line.size() <= longestKept && (m_history.isEmpty() || m_history.last() != line))
            m_history << line;
    }
    setHistory(m_history);
    m_transcript->setCurrentCharFormat({});
    m_transcript->appendPlainText("> " + oneLine(lines.first().left(200).toStdString())
                                  + (lines.size() > 1 ? " …" : ""));
    m_line->clear();
}

void ConsolePanel::recall(int direction)
{
    if (m_recalled == m_history.size())
        m_draft = m_line->text();
    m_recalled = std::clamp<qsizetype>(m_recalled + direction, 0, m_history.size());
    m_line->setText(m_history.value(m_recalled, m_draft));
}

void ConsolePanel::completeWord()
{
    const QString after = m_line->text().mid(m_line->cursorPosition());
    const QString before = m_line->text().left(m_line->cursorPosition());
    QString completed;
    if (m_cycle.isEmpty()) {
        const std::string typed = before.toStdString();
        const Completion completion = complete(typed, namesIn(m_model));
        for (const std::string& candidate : completion.candidates)
            m_cycle << toQt(typed.substr(0, completion.start) + candidate);
        if (m_cycle.isEmpty())
            return;
        completed = sharedStart(m_cycle) + (m_cycle.size() == 1 && !m_cycle.first().endsWith('=') ? " " : "");
    }
    if (completed.size() > before.size() || m_cycle.size() == 1) {
        m_cycle.clear();
    } else {
        completed = m_cycle.takeFirst();
        m_cycle << completed;
    }
    m_line->setText(completed + after);
    m_line->setCursorPosition(static_cast<int>(completed.size()));
}

void ConsolePanel::showGuide()
{
    constexpr qsizetype longestGuided = 2'000;
    constexpr std::size_t mostCandidates = 8;
    const QString line = m_line->text().left(longestGuided);
    const Completion completion = complete(line.toStdString(), namesIn(m_model));
    const std::size_t shown = std::min(completion.candidates.size(), mostCandidates);
    QStringList candidates;
    for (const std::string& candidate : std::span(completion.candidates).first(shown))
        candidates << oneLine(candidate).left(40);
    QStringList rows{toQt(completion.guide)};
    if (!candidates.isEmpty())
        rows << "Tab: " + candidates.join("  ") + (completion.candidates.size() > mostCandidates ? "  …" : "");
    rows.removeAll("");
    m_guide->setText(line.trimmed().isEmpty() ? "Tab completes, Up recalls, Esc closes. Type help for the commands."
                                              : rows.join('\n'));
    place();
}

void ConsolePanel::showReply(const ConsoleReply& reply)
{
    constexpr std::size_t longestShown = 20'000;
    QTextCharFormat format;
    format.setForeground(reply.isError ? m_model.theme().colours().danger : m_model.theme().colours().text);
    m_transcript->setCurrentCharFormat(format);
    for (const QString& line : toQt(reply.text.substr(0, longestShown)).split('\n'))
        m_transcript->appendPlainText(oneLine(line.toStdString()));
    place();
    if (!reply.isError)
        m_transcript->verticalScrollBar()->setValue(0);
}

void ConsolePanel::setOpen(bool isOpen)
{
    if (std::exchange(m_isOpen, isOpen) == isOpen)
        return;
    setProperty("open", isOpen);
    restyle(this);
    showGuide();
}

void ConsolePanel::place()
{
    const QWidget* top = window();
    // False while presenting.
    const bool hasRestingPlace = m_restingPlace->window() == top && m_restingPlace->isVisible();
    const double pixels = !m_isOpen ? 12 : std::clamp(top->height() / (hasRestingPlace ? 56.0 : 36.0), 12.0, 30.0);
    if (const QFont font = Theme::monoFont(pixels);
        m_line->font().pixelSize() != font.pixelSize() || m_guide->text().isEmpty()) {
        m_line->setFont(font);
        m_transcript->setFont(font);
        m_guide->setFont(Theme::monoFont(pixels - 1));
    }
    const QRect restingPlace = hasRestingPlace ? QRect(m_restingPlace->mapTo(top, QPoint()), m_restingPlace->size())
                                               : top->rect().adjusted(0, 0, -2 * padding, -2 * padding);
    const bool hasReply = !m_transcript->document()->isEmpty();
    setVisible(m_isOpen || hasRestingPlace);
    m_transcript->setVisible(m_isOpen && hasReply);
    m_guide->setVisible(m_isOpen && !m_guide->text().isEmpty());
    layout()->setContentsMargins(m_isOpen ? QMargins(padding, padding, padding, padding) : QMargins());
    raise();
    if (!m_isOpen)
        return setGeometry(restingPlace);

    const int width = std::min(qRound(pixels * 50), top->width() - (4 * padding));
    const QFontMetrics metrics = m_transcript->fontMetrics();
    int textHeight = 0;
    for (QTextBlock block = m_transcript->document()->begin(); block.isValid(); block = block.next())
        textHeight += metrics.boundingRect(0, 0, width - 46, 0, Qt::TextWordWrap, block.text() + " ").height();
    const int tallest = top->height() / 2;
    m_transcript->setFixedHeight(std::min(textHeight + 16, tallest));
    m_transcript->setVerticalScrollBarPolicy(textHeight + 16 > tallest ? Qt::ScrollBarAlwaysOn
                                                                       : Qt::ScrollBarAlwaysOff);
    QRect place(0, 0, width,
                layout()->hasHeightForWidth() ? layout()->totalHeightForWidth(width) : sizeHint().height());
    place.moveBottomRight(restingPlace.bottomRight() + QPoint(padding + 1, padding + 1));
    setGeometry(place);
}

} // namespace minikafka::ui
