"""`State` games need nothing of their own on the server."""

from crosstable.server.kinds import ServerKind

KIND = ServerKind()
