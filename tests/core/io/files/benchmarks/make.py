"""Writes the sample files of this directory, except the synthetic rdms-own-orders* files."""
import os

import h5py, numpy as np, scipy.io

os.chdir(os.path.dirname(os.path.abspath(__file__)))

# Two participants with the same distances, the absolute differences of `positions`, in different word orders.
positions = dict(ant=0, bee=1, cat=3, dog=7)
orders = dict(ann=["ant", "bee", "cat", "dog"], bob=["cat", "ant", "bee", "dog"])
rdms = {name: np.array([[abs(positions[a] - positions[b]) for b in order] for a in order], dtype="f8")
        for name, order in orders.items()}


def make_cell(values):
    cell = np.empty(len(values), dtype=object)
    for index, value in enumerate(values):
        cell[index] = value
    return cell


scipy.io.savemat("cells.mat", dict(rdms=make_cell(list(rdms.values())),
                                   words=make_cell([make_cell(order) for order in orders.values()])))
scipy.io.savemat("stack.mat", dict(rdms=np.dstack(list(rdms.values())),
                                   words=np.array(list(orders.values()), dtype=object)))
np.savez("stack", rdms=list(rdms.values()), words=list(orders.values()))
np.savez("variables", rdm_ann=rdms["ann"], rdm_bob=rdms["bob"], words_bob=orders["bob"], words_ann=orders["ann"])
with h5py.File("groups.h5", "w") as groups, h5py.File("attributes.h5", "w") as attributes:
    for name, order in orders.items():
        groups[f"{name}/rdm"] = attributes[name] = rdms[name]
        groups[f"{name}/words"] = attributes[name].attrs["words"] = np.array(order, dtype="S")

ratings = np.array([[5, 4, 1], [2, 5, 3]], dtype="u1")
concepts, properties = ["cat", "dog"], ["purrs", "is_pet", "length"]
np.savez("norms", stimuli=concepts, features=properties, vectors=ratings)
scipy.io.savemat("norms-transposed.mat", dict(words=concepts, properties=properties, ratings=ratings.T))
np.savez("norms-unnamed", stimuli=concepts, vectors=ratings)
np.savez("norms-ambiguous", first=concepts, second=concepts[::-1], features=properties, vectors=ratings)
