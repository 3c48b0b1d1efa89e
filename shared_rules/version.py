"""The release, and the version of each thing that crosses between two programs."""

RELEASE = "0.2.0"

RADIO_PROTOCOL = 1
SERIAL_PROTOCOL = 1
SETTINGS_FORMAT = 1
RECORD_FORMAT = 1
