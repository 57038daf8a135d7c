// The small parts from which the panels are made. A widget's "role" chooses its look in resources/style.qss.
#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

class QMenu;

namespace minikafka::ui {

/// One line of plain text that shortens itself with "…" where room is short.
class ElidedLabel final : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "", QWidget* parent = nullptr);
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

/// A drop-down list that does the same for its current item, and never widens to fit one.
class ElidedComboBox final : public QComboBox {
    Q_OBJECT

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
    QHBoxLayout* addRow();
    /// Stacked inside another card, it has no frame. Otherwise it shares a row under the stage.
    void setStacked(bool stacked);

private:
    ElidedLabel* m_title;
    QHBoxLayout* m_titleRow;
    QVBoxLayout* m_body;
};

/// Plain text that wraps.
[[nodiscard]] QLabel* paragraph(const QString& text, const char* role = "");

/// Applies the style sheet again, after a property that it tests has changed.
void restyle(QWidget* widget);
void setRole(QWidget* widget, const char* role);

/// Adds an action to `owner`, whose actions make up one of the window's menus.
QAction* addCommand(QWidget* owner, const QString& text, const QKeySequence& shortcut, const QString& toolTip,
                    const std::function<void()>& perform);
void addSeparator(QWidget* owner);

/// A button that triggers `action`, and is enabled and checked when it is. The text is also its accessible name.
[[nodiscard]] QPushButton* buttonFor(QAction* action, const QString& text, const char* role = "");
[[nodiscard]] QCheckBox* checkBoxFor(QAction* action, const QString& text);
[[nodiscard]] QPushButton* menuButton(QMenu* menu, const QString& text, const char* role = "");

} // namespace minikafka::ui
