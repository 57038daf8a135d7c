// The base of every widget that is made of strips. It paints the frames, passes input to a StripInput, and remembers
// the flag that the user is moving. A subclass decides where its strips are, and talks to the model.
#pragma once

#include "ui/kit/canvas.h"
#include "ui/kit/frames.h"
#include "ui/stage/strip/strip_input.h"

#include <QScrollBar>

namespace minikafka::ui {

class StripView : public QWidget {
    Q_OBJECT

public:
    /// A flag that is drawn where the user has put it, not where the snapshot says.
    struct MovedFlag {
        FlagId id;
        Offset offset;
        bool isHeld; ///< If not, it has been released, and the snapshot does not show the result yet.
    };

    /// If false, the widget is blank and ignores input.
    [[nodiscard]] virtual bool hasPicture() const = 0;
    /// The strips as they would be painted now.
    [[nodiscard]] virtual std::vector<Strip> strips() const = 0;
    /// The current frame without hints, highlights or animations. It borrows from the snapshot, so do not keep it.
    [[nodiscard]] virtual Picture stillPicture() const = 0;
    [[nodiscard]] virtual bool isMoving() const = 0;

    [[nodiscard]] const Colours& colours() const { return m_theme.colours(); }
    /// Scrolls the rows, when there are more than fit.
    [[nodiscard]] QScrollBar* scrollBar() const { return m_scrollBar; }
    /// Presenter mode has fewer cells, and so larger type.
    void setPresented(bool isPresented);

    void setActiveFlag(const std::optional<FlagId>& flag);
    /// Shows a flag at `offset`. The broker is not told yet.
    void holdFlag(const FlagId& flag, Offset offset);
    /// Lets go of the held flag. If `moves`, sends the command. Otherwise the flag goes back.
    void releaseFlag(bool moves);
    /// Where the user has put `flag`, if it has been moved.
    [[nodiscard]] std::optional<Offset> movedOffset(const FlagId& flag) const;

    [[nodiscard]] QSize sizeHint() const override { return {780, 290}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {420, 172}; }

protected:
    StripView(const Theme& theme, QWidget* parent);

    /// Lays the view out again. If `glides` is false, whatever has to move jumps.
    virtual void refresh(bool glides) = 0;
    virtual void paint(const Canvas& canvas) const = 0;
    /// Sends the command that resets the commit, or seeks.
    virtual void sendFlagMove(const FlagId& flag, Offset offset) = 0;

    void setInput(std::unique_ptr<StripInput> input) { m_input = std::move(input); }
    /// Ends any drag, because the view now shows another log.
    void forgetFlags();
    /// Call it for each snapshot. `isSettled` says whether the snapshot shows the result of every command.
    void settleMovedFlag(bool groupExists, bool isSettled);
    void placeScrollBar(int rowCount, int rowCapacity, double right, double top, double height);
    void describeForScreenReaders(const QString& text);
    void repaintSoon() { m_frames.repaint(); }
    [[nodiscard]] Milliseconds now() const { return m_frames.now(); }
    [[nodiscard]] bool isPresented() const { return m_isPresented; }
    [[nodiscard]] bool isFlagHeld() const { return m_movedFlag && m_movedFlag->isHeld; }
    [[nodiscard]] const std::optional<MovedFlag>& movedFlag() const { return m_movedFlag; }
    [[nodiscard]] const std::optional<FlagId>& activeFlag() const { return m_activeFlag; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(false); }

private:
    const Theme& m_theme;
    QScrollBar* m_scrollBar;
    Frames m_frames{*this, [this] { return isMoving(); }};
    std::unique_ptr<StripInput> m_input;
    std::optional<MovedFlag> m_movedFlag;
    std::optional<FlagId> m_activeFlag;
    bool m_isPresented = false;
};

} // namespace minikafka::ui
