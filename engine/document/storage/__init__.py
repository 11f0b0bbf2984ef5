"""What users keep: documents, work in progress and learnt handwriting."""
