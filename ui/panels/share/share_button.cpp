#include "ui/panels/share/share_button.h"

#include "ui/panels/share/share_dialog.h"

namespace minikafka::ui {

using Act = command::Share::Act;

ShareButton::ShareButton(WindowModel& model) : m_model(model)
{
    addCommand(this, "S&hare with class…", {"Ctrl+Shift+H"}, {}, [this] { Q_EMIT wanted(); });
    m_freeze = addToggle(this, "&Freeze all writes", "Guests can read, but cannot produce, commit, join or create",
                         [this] { act(m_model.snapshot().share->isFrozen ? Act::Unfreeze : Act::Freeze); });
    m_stop = addCommand(this, "S&top sharing", {}, "Drops the guests. The next code will be another.",
                        [this] { act(Act::Stop); });
    setAccessibleName("Share with class");
    setToolTip("Lets students on this network use the same log, from a browser or with curl");
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(this, &QPushButton::clicked, this, &ShareButton::wanted);
    connect(&model, &WindowModel::updated, this, &ShareButton::showSnapshot);
    showSnapshot();
}

void ShareButton::share(int port)
{
    if (!m_model.snapshot().http.isOn)
        m_model.engine().startHttp(port);
    m_wantsDialog = true;
    if (m_model.snapshot().share->isOn())
        showSnapshot();
    else
        act(Act::Start);
}

void ShareButton::showSnapshot()
{
    const ShareState& state = *m_model.snapshot().share;
    const auto here = std::ranges::count_if(state.guests, &http::GuestInfo::isConnected);
    setText(!state.isOn() ? "Share" : toQt(concat(state.code, " · ", state.isFrozen ? "frozen" : concat(here))));
    setRole(this, !state.isOn() ? "" : state.isFrozen ? "frozen" : "shared");
    m_freeze->setEnabled(state.isOn());
    m_stop->setEnabled(state.isOn());
    if (!m_model.isSettled())
        return;
    m_freeze->setChecked(state.isFrozen);
    if (std::exchange(m_wantsDialog, false) && state.isOn() && !window()->findChild<ShareDialog*>())
        (new ShareDialog(m_model, m_freeze, m_stop, window()))->open();
}

} // namespace minikafka::ui
