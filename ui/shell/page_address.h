// The address of the page, in a browser. `?lesson=NAME` opens a built-in lesson, and `#topic=NAME&script=LETTERS`
// replays a script in a sandbox. The address follows what is on stage, so that a reload comes back to the same place.
#pragma once

#include "ui/model/window_model.h"

namespace minikafka::ui {

class PageAddress final : public QObject {
public:
    /// The model's host must have a page.
    PageAddress(WindowModel& model, QObject* parent);

    /// Opens what the address names, if anything.
    void open();
    /// Puts a link to what is on stage on the clipboard.
    void copyLink();

private:
    [[nodiscard]] QUrl plainAddress() const;
    void followStage();

    WindowModel& m_model;
    BrowserPage& m_page = *m_model.host().page();
    std::uint64_t m_stageNumber = 0;
    std::optional<std::string> m_linkedTopic; ///< Set while a link's sandbox is on its way to the stage.
};

} // namespace minikafka::ui
