// A lesson's Markdown, wrapped to its width. A lesson may come from anybody, so HTML is shown as text, a picture can
// only be one of the lesson's own, and a link can only open a web page, when it is clicked.
#pragma once

#include "core/teaching/lessons/lesson.h"
#include "ui/kit/theme.h"

#include <QAbstractButton>
#include <QTextDocument>
#include <QWidget>

namespace minikafka::ui {

/// Without these, a text has no pictures and no links.
struct ProseMedia {
    LessonPtr lesson;
    QColor linkColour;
    int maxPictureHeight = 0;
};

class Prose final : public QWidget {
    Q_OBJECT

public:
    Prose(const QString& markdown, double pixels, const QColor& colour, const ProseMedia& media = {});

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override { return {40, heightForWidth(width())}; }

    /// The address of the link at that point, or nothing.
    [[nodiscard]] QString linkAt(QPointF point) const;

private:
    struct Illustration {
        int position;
        QImage image;
    };

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void tidy(double pixels, const ProseMedia& media);
    void fitPictures(int width) const;
    [[nodiscard]] int topOfText() const;

    QColor m_colour;
    int m_maxPictureHeight;
    std::vector<Illustration> m_pictures;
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
