#include "ui/plot/export_handler.h"

#include <QWidget>

namespace sparselens {

ExportHandler& getExportHandler(const QWidget& widget) {
    const QWidget* root = &widget;
    while (root->parentWidget())
        root = root->parentWidget();
    return *root->findChild<ExportHandler*>({}, Qt::FindDirectChildrenOnly);
}

} // namespace sparselens
