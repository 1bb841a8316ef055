"""The release's version. The build reads it from here."""

VERSION = "1.2.0"
