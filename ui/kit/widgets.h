// The small parts from which the panels are made. A widget's "role" chooses its look in resources/style.qss.
#pragma once

#include "ui/kit/layout.h"
#include "ui/kit/text.h"
#include "ui/kit/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace minikafka::ui {

/// One line of plain text that shortens itself with "…" where room is short.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "", const QFont& font = {});
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

/// A drop-down list that shortens its current item with "…", and never grows wider to fit an item.
class ElidedComboBox final : public QComboBox {
public:
    explicit ElidedComboBox(QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A rounded panel with a row for its title.
class Card : public QFrame {
    Q_OBJECT

public:
    explicit Card(const QString& title, QWidget* parent = nullptr);

    [[nodiscard]] ElidedLabel* title() const { return m_title; }
    [[nodiscard]] QHBoxLayout* titleRow() const { return m_titleRow; }
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }
    QBoxLayout* addRow(LayoutItems items = {});
    /// A stacked card is inside another card, and has no frame. Otherwise it shares a row under the stage.
    void setStacked(bool stacked);

private:
    ElidedLabel* m_title;
    QHBoxLayout* m_titleRow = new QHBoxLayout;
    QVBoxLayout* m_body = new QVBoxLayout(this);
};

/// Plain text that wraps.
[[nodiscard]] QLabel* paragraph(const QString& text, const char* role = "", const QFont& font = {});

/// A line to type in. It shows `hint` while it is empty.
[[nodiscard]] QLineEdit* makeField(const QString& name, const QString& hint, const char* role = "");

/// Applies the style sheet again, after a property that it tests has changed.
void restyle(QWidget* widget);
void setRole(QWidget* widget, const char* role);

/// Adds an action to `owner`, whose actions make up one of the window's menus.
QAction* addCommand(QWidget* owner, const QString& text, const QKeySequence& shortcut, const QString& toolTip,
                    const std::function<void()>& perform);
/// Like addCommand(), for an action that is checked or not.
QAction* addToggle(QWidget* owner, const QString& text, const QString& toolTip, const std::function<void()>& perform);
/// Without `before`, it goes at the end.
void addSeparator(QWidget* owner, QAction* before = nullptr);

/// The text is also the button's accessible name. A click on it leaves the keyboard focus where it was.
[[nodiscard]] QPushButton* makeButton(const QString& text, const char* role = "");
/// A button that triggers `action`, and is enabled and checked when it is. The text is also its accessible name.
[[nodiscard]] QPushButton* buttonFor(QAction* action, const QString& text, const char* role = "");
[[nodiscard]] QCheckBox* checkBoxFor(QAction* action, const QString& text);
/// Makes `button` open `menu`, and returns `button`.
QPushButton* attachMenu(QPushButton* button, QMenu* menu);
[[nodiscard]] QPushButton* menuButton(QMenu* menu, const QString& text, const char* role = "");
/// Like menuButton(), but the button is enabled only while the menu's action is.
[[nodiscard]] QPushButton* buttonFor(QMenu* menu, const QString& text, const QString& toolTip, const char* role = "");

/// Gives `widget` its accessible name. Screen readers, lessons and tests find a widget by that name.
template <class Widget>
Widget* withName(Widget* widget, const QString& name)
{
    widget->setAccessibleName(name);
    return widget;
}

} // namespace minikafka::ui
