"""The limits on a photo's size, in bytes and in pixels."""

from assistant.storage.toml_files.errors import MB

MAX_BYTES = 128 * MB
TOO_MANY_BYTES = f"That file is over the limit of {MAX_BYTES // MB} MB. Choose a smaller picture."
# Phones take up to 200, as JPEG or HEIC. The other two take more memory to read, and no camera writes them.
MAX_MEGAPIXELS = {"JPEG": 256, "HEIC": 256, "PNG": 128, "WebP": 128}
