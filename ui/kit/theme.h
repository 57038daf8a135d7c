// Every colour and font in the window. Widgets ask for a meaning, such as `muted` or a group's colour, and never
// name a colour themselves.
//
// The colours of groups and keys follow Okabe and Ito's palette for colour-blind viewers, shifted in lightness until
// text in them can be read. Colour is never the only sign: what has a colour also has a label.
#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QObject>

#include <array>
#include <optional>

namespace minikafka::ui {

struct Colours {
    QColor window, card, field, selection;
    QColor border, outline, track;
    QColor text, muted, disabled;
    QColor accent, accentPressed, link;
    QColor good, goodFill, warning, warningFill, danger;
    QColor pointer; ///< The ring around a control that a lesson points at.
    std::array<QColor, 6> groups;
    std::array<QColor, 8> keys; ///< Fills for cells; `text` reads well on each.
    QColor noKey;

    [[nodiscard]] QColor group(int index) const { return groups.at(static_cast<std::size_t>(index) % groups.size()); }
    /// With `strength` 0, this is the fill of a cell. A higher value gives a deeper colour, for shapes too thin to hold
    /// text.
    [[nodiscard]] QColor key(std::optional<std::uint32_t> keyHash, double strength = 0) const;
    /// Like key(), for the records of a leader epoch.
    [[nodiscard]] QColor epoch(int number, double strength = 0) const;
};

class Theme final : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] static bool desktopIsDark();
    /// Restyles the whole application.
    void setDark(bool dark);
    [[nodiscard]] bool isDark() const { return m_dark; }
    [[nodiscard]] const Colours& colours() const { return coloursFor(m_dark); }

    [[nodiscard]] static const Colours& coloursFor(bool dark);
    [[nodiscard]] static QFont font(double pixels, QFont::Weight weight = QFont::Normal);
    [[nodiscard]] static QFont monoFont(double pixels);
    [[nodiscard]] static QIcon appIcon();

Q_SIGNALS:
    void changed();

private:
    bool m_dark = false;
};

[[nodiscard]] QColor withAlpha(QColor colour, double alpha);
[[nodiscard]] QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace minikafka::ui
