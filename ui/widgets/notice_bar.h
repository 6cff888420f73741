#pragma once

#include "ui/widgets/empty_state.h"

namespace sparselens {

/// Non-modal messages that stay above the views until their cause is resolved.
class NoticeBar : public QWidget {
public:
    enum class Tone { Information, Warning };

    NoticeBar();

    /// Replaces the notice with the same id.
    void postNotice(const QString& id, Tone tone, const QString& text, const std::vector<ActionButton>& offers = {});
    void removeNotice(const QString& id);
    [[nodiscard]] bool isShowing(const QString& id) const { return getStrip(id) != nullptr; }

private:
    [[nodiscard]] QWidget* getStrip(const QString& id) const;
};

} // namespace sparselens
