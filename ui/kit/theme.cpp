#include "ui/kit/theme.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>
#include <QStyleHints>
#include <QSvgRenderer>

static void loadResources() // Q_INIT_RESOURCE must stand outside any namespace.
{
    Q_INIT_RESOURCE(resources);
}

namespace minikafka::ui {
namespace {

Colours makeColours(bool isDark)
{
    const auto pick = [isDark](QRgb light, QRgb dark) { return QColor(isDark ? dark : light); };
    Colours c;
    c.window = pick(0xf3f4f7, 0x12151c);
    c.card = pick(0xffffff, 0x1b202a);
    c.field = pick(0xf3f4f7, 0x141821);
    c.selection = pick(0xe2e9fd, 0x24345a);
    c.border = pick(0xe0e3ea, 0x2b3240);
    c.outline = pick(0xd2d7e0, 0x39424f);
    c.track = pick(0xdadde4, 0x333b4a);
    c.text = pick(0x1b2130, 0xe9ecf3);
    c.muted = pick(0x5b667b, 0x9ea8bb);
    c.disabled = pick(0x9aa3b3, 0x626c7e);
    c.accent = pick(0x2257d6, 0x3468e8);
    c.accentPressed = pick(0x1a46b0, 0x2a57c8);
    c.link = pick(0x2257d6, 0x7da2ff);
    c.good = pick(0x0b7f5b, 0x3dd19c);
    c.goodFill = pick(0xe1f5ec, 0x15332a);
    c.pointer = pick(0xe8890c, 0xffc24b);
    c.warning = pick(0x9a6200, 0xe6b450);
    c.warningFill = pick(0xfff5dc, 0x33290f);
    c.danger = pick(0xb42318, 0xff8a7d);
    c.noKey = pick(0xeaecf0, 0x2c3340);
    if (isDark) {
        c.groups = {0x56b4e9, 0xf5a142, 0x3dd19c, 0xe592c2, 0xe3d75a, 0xab9dfa};
        c.keys = {0x56401c, 0x1d4837, 0x522b45, 0x49461a, 0x3a3263, 0x1b464f, 0x5a2f25, 0x213d5e};
    } else {
        c.groups = {0x0072b2, 0xc04f00, 0x007d5b, 0xa84a80, 0x8a6a00, 0x5b4bb5};
        c.keys = {0xfde8c8, 0xd6f1e3, 0xf7ddeb, 0xf6f2c2, 0xe6e0f8, 0xd0eef2, 0xfbdcd2, 0xd8e8fb};
    }
    return c;
}

QPalette paletteOf(const Colours& c)
{
    QPalette palette(c.card, c.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, c.disabled);
    }
    palette.setColor(QPalette::Base, c.card);
    palette.setColor(QPalette::AlternateBase, c.field);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, c.link);
    return palette;
}

QString styleSheetOf(const Colours& c)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // A long name must come before a shorter name that it starts with, or only its start would be replaced.
    const std::initializer_list<std::pair<const char*, QColor>> names{{"@accentPressed", c.accentPressed},
                                                                      {"@accent", c.accent},
                                                                      {"@warningFill", c.warningFill},
                                                                      {"@warning", c.warning},
                                                                      {"@goodFill", c.goodFill},
                                                                      {"@track", c.track},
                                                                      {"@window", c.window},
                                                                      {"@card", c.card},
                                                                      {"@field", c.field},
                                                                      {"@selection", c.selection},
                                                                      {"@border", c.border},
                                                                      {"@outline", c.outline},
                                                                      {"@text", c.text},
                                                                      {"@muted", c.muted},
                                                                      {"@disabled", c.disabled},
                                                                      {"@link", c.link},
                                                                      {"@danger", c.danger}};
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

QColor Colours::epoch(int number, double strength) const
{
    constexpr auto order = std::to_array<std::size_t>({7, 1, 4, 5, 2}); // Skips the colours that look like a warning.
    return mixed(keys.at(order.at(static_cast<std::size_t>(std::max(number, 0)) % order.size())), good, strength);
}

QColor Colours::key(std::optional<std::uint32_t> keyHash, double strength) const
{
    const QColor fill = keyHash ? keys.at(*keyHash % keys.size()) : noKey;
    if (strength <= 0)
        return fill;
    return mixed(fill, QColor::fromHslF(fill.hslHueF(), keyHash ? 0.7F : 0.1F, 0.55F), strength);
}

bool Theme::desktopIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    return QApplication::palette().window().color().lightnessF() < 0.5F;
}

void Theme::setDark(bool dark)
{
    loadResources();
    m_dark = dark;
    if (qApp->styleSheet().isEmpty()) {
        for (const QFileInfo& file : QDir(":/carried-fonts").entryInfoList()) // Only for a browser and Windows.
            QFontDatabase::addApplicationFont(file.filePath());
        QApplication::setStyle("Fusion");
        QApplication::setFont(font(13));
    }
    QApplication::setPalette(paletteOf(colours()));
    qApp->setStyleSheet(styleSheetOf(colours()));
    for (const char* kind :
         {"QMenuBar", "QMenu", "QAbstractItemView", "QHeaderView", "QTipLabel"}) { // Windows gives these its own font.
        if (QApplication::font(kind) != QApplication::font())
            QApplication::setFont(font(13), kind);
    }
    Q_EMIT changed();
}

const Colours& Theme::coloursFor(bool dark)
{
    static const Colours light = makeColours(false);
    static const Colours night = makeColours(true);
    return dark ? night : light;
}

QFont Theme::font(double pixels, QFont::Weight weight)
{
    static const QStringList families{"Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"};
    QFont font(families, -1, weight);
    font.setPixelSize(qRound(pixels));
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias); // On a projector, subpixel antialiasing blurs text.
    return font;
}

QFont Theme::monoFont(double pixels)
{
    QFont mono = font(pixels);
    mono.setFamilies({"DejaVu Sans Mono", "Consolas", "Menlo", "monospace"});
    mono.setStyleHint(QFont::Monospace, QFont::NoSubpixelAntialias);
    return mono;
}

QIcon Theme::appIcon()
{
    loadResources();
    QSvgRenderer drawing(QString(":/icons/minikafka.svg"));
    QIcon icon;
    for (const int size : {16, 24, 32, 48, 64, 128, 256}) {
        QPixmap picture(size, size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        drawing.render(&painter);
        painter.end();
        icon.addPixmap(picture);
    }
    return icon;
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(std::clamp(alpha, 0.0, 1.0)));
    return colour;
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto mix = [&](int a, int b) { return qRound(a + ((b - a) * std::clamp(share, 0.0, 1.0))); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace minikafka::ui
