#include "ui/kit/widgets.h"

#include <QEvent>
#include <QStylePainter>
#include <QStyledItemDelegate>

namespace minikafka::ui {
namespace {

void bind(QAbstractButton* button, QAction* action)
{
    const auto follow = [button, action] {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
        button->setToolTip(plainToolTip(action->toolTip() + (keys.isEmpty() ? "" : "  (" + keys + ")")));
        button->setAccessibleDescription(action->toolTip());
    };
    button->setCheckable(action->isCheckable());
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QAbstractButton::clicked, action, [action, follow] {
        action->trigger();
        follow();
    });
}

} // namespace

ElidedLabel::ElidedLabel(const QString& text, const char* role, const QFont& font)
{
    setFont(font);
    setTextFormat(Qt::PlainText);
    setText(text);
    setProperty("role", role);
}

QSize ElidedLabel::minimumSizeHint() const
{
    constexpr int narrowest = 24;
    return {std::min(sizeHint().width(), narrowest), QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QString shown = text();
    if (sizeHint().width() > width()) {
        shown = fontMetrics().elidedText(shown, Qt::ElideRight, contentsRect().width());
        if (shown != text() && shown.contains(" · ")) // Of a list, show only whole parts.
            shown = shown.section(" ·", 0, -2) + " …";
    }
    painter.drawText(contentsRect(), static_cast<int>(alignment()), shown);
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    return QLabel::event(event);
}

ElidedComboBox::ElidedComboBox(QWidget* parent) : QComboBox(parent)
{
    setItemDelegate(new QStyledItemDelegate(this)); // The default delegate ignores the style sheet.
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(5);
}

void ElidedComboBox::paintEvent(QPaintEvent* /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    const int room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width();
    option.currentText
        = fontMetrics().elidedText(currentIndex() < 0 ? placeholderText() : currentText(), Qt::ElideMiddle, room - 2);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent)
    , m_title(new ElidedLabel(title, "", Theme::font(13, QFont::DemiBold)))
{
    setObjectName("card");
    setAccessibleName(title);
    m_title->setMinimumHeight(24);
    m_titleRow->setSpacing(4);
    extend(m_titleRow, {m_title, stretcher()});
    m_body->setContentsMargins(13, 6, 13, 10);
    m_body->setSpacing(6);
    m_body->addLayout(m_titleRow);
}

void Card::setStacked(bool stacked)
{
    setObjectName(stacked ? "" : "card");
    setSizePolicy(stacked ? QSizePolicy::Preferred : QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_body->setContentsMargins(stacked ? QMargins() : QMargins(13, 6, 10, 6));
    m_body->setSpacing(2);
    restyle(this);
}

QBoxLayout* Card::addRow(LayoutItems items)
{
    QBoxLayout* row = makeRow(items, 6);
    m_body->addLayout(row);
    return row;
}

QLabel* paragraph(const QString& text, const char* role, const QFont& font)
{
    auto* label = new QLabel;
    label->setFont(font);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("role", role);
    label->setMinimumWidth(1); // Otherwise one long word would widen the window.
    return label;
}

QLineEdit* makeField(const QString& name, const QString& hint, const char* role)
{
    auto* field = withName(new QLineEdit, name);
    field->setPlaceholderText(hint);
    field->setProperty("role", role);
    return field;
}

void restyle(QWidget* widget)
{
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role").toString() == role)
        return;
    widget->setProperty("role", role);
    restyle(widget);
}

QAction* addCommand(QWidget* owner, const QString& text, const QKeySequence& shortcut, const QString& toolTip,
                    const std::function<void()>& perform)
{
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    action->setToolTip(toolTip);
    QObject::connect(action, &QAction::triggered, owner, perform);
    owner->addAction(action);
    return action;
}

QAction* addToggle(QWidget* owner, const QString& text, const QString& toolTip, const std::function<void()>& perform)
{
    QAction* action = addCommand(owner, text, {}, toolTip, perform);
    action->setCheckable(true);
    return action;
}

void addSeparator(QWidget* owner, QAction* before)
{
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    owner->insertAction(before, separator);
}

QPushButton* makeButton(const QString& text, const char* role)
{
    auto* button = withName(new QPushButton(text), text);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* buttonFor(QAction* action, const QString& text, const char* role)
{
    QPushButton* button = makeButton(text, role);
    bind(button, action);
    return button;
}

QCheckBox* checkBoxFor(QAction* action, const QString& text)
{
    auto* box = withName(new QCheckBox(text), text);
    box->setFocusPolicy(Qt::TabFocus);
    action->setCheckable(true);
    bind(box, action);
    return box;
}

QPushButton* attachMenu(QPushButton* button, QMenu* menu)
{
    button->setProperty("opensMenu", true);
    button->setMenu(menu);
    // The open menu grabs the mouse, so the button gets no leave event and would stay highlighted.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    return button;
}

QPushButton* menuButton(QMenu* menu, const QString& text, const char* role)
{
    return attachMenu(makeButton(text, role), menu);
}

QPushButton* buttonFor(QMenu* menu, const QString& text, const QString& toolTip, const char* role)
{
    QPushButton* button = menuButton(menu, text, role);
    button->setToolTip(toolTip);
    button->setEnabled(menu->menuAction()->isEnabled());
    QObject::connect(menu->menuAction(), &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

} // namespace minikafka::ui
