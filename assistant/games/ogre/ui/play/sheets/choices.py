"""What a device has chosen in the Sheets view."""

from assistant.engine.models import FrozenModel


class SheetChoices(FrozenModel):
    pass
