#pragma once

#include "core/project/item.h"
#include "core/steps/sweep/sweep_step.h"

class QDialog;

namespace sparselens {

class Workbench;

// Each makes a dialog that submits its steps.

/// Health, stability and interpretability of a model, beside the dense vectors that it came from. With `earlier`, only
/// that check is checked.
QDialog* makeCheckDialog(Workbench& workbench, const Item& model, const Item* earlier = nullptr);

QDialog* makeMatchDialog(Workbench& workbench, ItemId first, ItemId second);

QDialog* makeSweepDialog(Workbench& workbench, const std::vector<ItemId>& views, const SweepSettings& settings);

} // namespace sparselens
