// A lesson's Markdown, wrapped to its width. A lesson may come from anybody, so HTML is shown as text, pictures are
// left out and links lead nowhere: it reaches no file and no network.
#pragma once

#include "ui/kit/theme.h"

#include <QAbstractButton>
#include <QTextDocument>
#include <QWidget>

namespace minikafka::ui {

class Prose final : public QWidget {
    Q_OBJECT

public:
    Prose(const QString& markdown, double pixels, const QColor& colour);

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override { return {40, heightForWidth(width())}; }

private:
    void paintEvent(QPaintEvent* event) override;

    QColor m_colour;
    mutable QTextDocument m_document{this};
};

/// A button whose contents are widgets, so that its text can wrap.
class Tile final : public QAbstractButton {
public:
    /// The plain text of `markdown` becomes the accessible name.
    Tile(const Colours& colours, const QColor& fill, const QString& markdown, int pixels);

private:
    void paintEvent(QPaintEvent* event) override;

    const Colours& m_colours;
    QColor m_fill;
};

} // namespace minikafka::ui
