// A button whose contents are widgets, so that its text can wrap.
#pragma once

#include "ui/kit/theme.h"

#include <QAbstractButton>

namespace minikafka::ui {

class Tile final : public QAbstractButton {
    Q_OBJECT

public:
    /// The plain text of `markdown` becomes the accessible name.
    Tile(const Colours& colours, const QColor& fill, const QString& markdown, int pixels);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Colours& m_colours;
    QColor m_fill;
};

} // namespace minikafka::ui
