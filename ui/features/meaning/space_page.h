#pragma once

#include "ui/shell/window/workbench.h"

class QBoxLayout;

namespace sparselens {

/// A page of the Meaning tab, about the selected space. It updates only while it is visible.
class SpacePage : public QWidget {
protected:
    explicit SpacePage(Workbench& workbench);

    /// Called when the page is visible, has its space, and something has changed.
    virtual void refresh() = 0;
    void invalidate();
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] const Item& getItem() const { return *workbench_.getComparison().getSelectedLoader().getItem(); }
    [[nodiscard]] const SpacePtr& getSpace() const { return workbench_.getComparison().getSelectedLoader().getSpace(); }
    [[nodiscard]] std::vector<std::string> getNames() const { return getDimensionNames(getItem(), *getSpace()); }
    /// Opens a word, or a dimension of this space.
    void follow(const Link& link);
    /// Adds a field to a row of controls, after its caption.
    static void addField(QBoxLayout& row, const QString& name, QWidget* field, int stretch = 0);

    Workbench& workbench_;
    Workspace& workspace_;
    LatestTaskRunner query_;

private:
    bool isOutdated_ = true;
};

QWidget* makeLabelsPage(Workbench& workbench);
QWidget* makeHeatmapPage(Workbench& workbench);
QWidget* makeWordPairPage(Workbench& workbench);
QWidget* makeMapPage(Workbench& workbench);
QWidget* makeViewsPage(Workbench& workbench);

} // namespace sparselens
