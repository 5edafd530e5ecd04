"""The limits on a photo's size, in bytes and in pixels."""

from assistant.storage.toml_files.errors import MB

MAX_BYTES = 128 * MB
TOO_MANY_BYTES = f"That file is over the limit of {MAX_BYTES // MB} MB. Choose a smaller picture."
# Phones take up to 200 megapixels, as JPEG or HEIC. PNG and WebP need more memory to read.
MAX_MEGAPIXELS = {"JPEG": 256, "HEIC": 256, "PNG": 128, "WebP": 128}
