"""Pure edits: each takes a page or a document and returns a new one."""
