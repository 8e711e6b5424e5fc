"""Files and folders, on a disk or in S3: their names, whole-file writes, locks, and YAML that remembers its lines."""
