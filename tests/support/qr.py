"""Reading a QR code off a page, as a phone would."""

import io
from urllib.request import urlopen

import zxingcpp
from PIL import Image


def scanned(page, label):
    page.wait_for_function(
        "(label) => document.querySelector(`[aria-label='${label}']`).width > 1", arg=label
    )
    # A sharper copy of the same pixels, since the tests' screen is coarse.
    pixels = page.get_by_label(label).evaluate("(it) => it.toDataURL()")
    with urlopen(pixels) as png:
        image = Image.open(io.BytesIO(png.read()))
    big = image.resize((image.width * 4,) * 2, Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(big).text
