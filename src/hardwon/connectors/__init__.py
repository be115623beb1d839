"""Gather evidence from chat systems. No connector writes memory: only a promotion does."""

from hardwon.connectors.status import ConnectorStatus, SyncResult, statuses
from hardwon.connectors.syncing import refresh

__all__ = ["ConnectorStatus", "SyncResult", "refresh", "statuses"]
