"""Counting concepts, beside FCbO and LCM as their makefiles build them. They have one thread."""
import gzip, subprocess


def compare(bench):
    fimi, retail, codes = bench.data / "fca/fimi", bench.folder / "retail.dat", bench.folder / "codes.dat"
    retail.write_bytes(gzip.decompress((fimi / "retail.dat.gz").read_bytes()))
    # The context is written with a lattice, which this support keeps small.
    bench.run("lattice", bench.model(10_000, 300, 0.1), "--min-support", 10**9, "-o", codes)

    for name, file, support, concepts in (("mushroom", fimi / "mushroom.dat", 0, 238_710), ("chess at support 1,598", fimi / "chess.dat", 1598, 369_451),
                                          ("retail", retail, 0, 2_183_309), ("sparse codes", codes, 0, None)):
        ours = bench.ours("lattice", file, "--min-support", support, "--count-only")
        assert concepts in (None, ours.value["concepts"])
        commands = {"LCM": [bench.options.lcm, "C_", file, str(max(support, 1))]}
        # FCbO takes minutes over retail's 16,470 attributes.
        if file != retail:
            commands["FCbO"] = [bench.options.fcbo, "-V0", f"-S{support}", file]
        peers = {peer: lambda command=command: subprocess.run(command, check=True, capture_output=True) for peer, command in commands.items() if command[0]}
        if peers:
            bench.row(f"The {ours.value['concepts']:,} concepts of {name}", ours, peers)
