from toolbox.models.audit import AuditEntry, AuditHead
from toolbox.models.servers import Tool, ToolConsent, ToolServer

__all__ = ["AuditEntry", "AuditHead", "Tool", "ToolConsent", "ToolServer"]
