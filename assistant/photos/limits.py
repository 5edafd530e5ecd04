"""How large a photo may be."""

from assistant.files.faults import MB

MOST_BYTES = 25 * MB
MOST_PIXELS = 64_000_000
TOO_MANY_BYTES = f"That file is over the limit of {MOST_BYTES // MB} MB. Choose a smaller picture."
TOO_MANY_PIXELS = (
    f"That picture is over the limit of {MOST_PIXELS // 10**6} megapixels. Set the camera to take fewer."
)
