#!/usr/bin/env python3
"""Makes the example's visual view: colour and shape features of the emoji that are named by its words.

It needs Debian's fonts-noto-color-emoji, unicode-cldr-core, python3-numpy and python3-pil, and writes
emoji-features.txt.gz and emoji-thumbnails.tar.gz beside itself. The features come from the pixels alone.
"""

import io
import re
import tarfile

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sources import emoji_names, example_words, write_gzip

FONT = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
FONT_SIZE = 109  # The one size that the font has.
SIDE = 96
THUMBNAIL = 48


def pictures():
    """By word. "red apple" and "fox face" picture an apple and a fox, unless an emoji has just that name."""
    names = emoji_names()
    characters = {re.sub("^(red|green) | face$", "", name): character for name, character in reversed(names.items())}
    characters.update(names)
    font = ImageFont.truetype(FONT, FONT_SIZE)
    found = {}
    for word in example_words():
        canvas = Image.new("RGBA", (160, 160))
        ImageDraw.Draw(canvas).text((8, 8), characters.get(word, ""), font=font, embedded_color=True)
        if box := canvas.getbbox():
            picture = canvas.crop(box)
            square = Image.new("RGBA", (max(picture.size),) * 2)
            square.paste(picture, ((square.width - picture.width) // 2, (square.height - picture.height) // 2))
            found[word] = square.resize((SIDE, SIDE), Image.LANCZOS)
    return found


def pooled(values, cells):
    return values.reshape(cells, SIDE // cells, cells, SIDE // cells).mean((1, 3)).ravel()


def features(picture):
    """Three blocks: 12 hues, dark and light, and 4 greys; a 6 x 6 silhouette; edges in 6 directions by quadrant."""
    alpha = np.asarray(picture.getchannel("A")) / 255
    hue, saturation, value = np.moveaxis(np.asarray(picture.convert("RGB").convert("HSV")) / 256, 2, 0)
    bins = np.where((saturation < 0.2) | (value < 0.15), 24 + (4 * value).astype(int),
                    2 * (np.round(12 * hue).astype(int) % 12) + (value > 0.75))
    colours = np.sqrt(np.bincount(bins.ravel(), alpha.ravel(), 28) / alpha.sum())

    down, across = np.gradient(alpha * (0.5 + np.asarray(picture.convert("L")) / 510))
    direction = np.round(np.arctan2(down, across) / np.pi * 6).astype(int) % 6
    edges = np.concatenate([pooled(np.hypot(down, across) * (direction == each), 2) for each in range(6)])
    return colours, pooled(alpha, 6), np.sqrt(edges / edges.sum())


def thumbnails(found):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for word, picture in found.items():
            png = io.BytesIO()
            picture.resize((THUMBNAIL, THUMBNAIL), Image.LANCZOS).quantize(96).save(png, "PNG", optimize=True)
            entry = tarfile.TarInfo(f"{word}.png")
            entry.size = png.tell()
            tar.addfile(entry, io.BytesIO(png.getvalue()))
    return archive.getvalue()


def main():
    found = pictures()
    # Centred, and scaled so that each block has the same variance.
    blocks = [np.array(block) - np.mean(block, 0) for block in zip(*map(features, found.values()))]
    vectors = np.hstack([block / np.sqrt(block.var(0).sum()) for block in blocks])
    lines = (" ".join([word, *(f"{value:.4f}" for value in row)]) + "\n" for word, row in zip(found, vectors))
    write_gzip("emoji-features.txt.gz", "".join(lines).encode())
    write_gzip("emoji-thumbnails.tar.gz", thumbnails(found))
    print(*vectors.shape)


if __name__ == "__main__":
    main()
